"""A real HTTP server on loopback that speaks OpenAI's and Anthropic's formats, as scripted."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    number: int
    time: float = field(default_factory=time.monotonic)

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = object()


def completion(text, finish_reason="stop", tokens=(10, 5), **message):
    choice = {"role": "assistant", "content": text, **message}
    usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "served-name",
        "choices": [{"index": 0, "message": choice, "finish_reason": finish_reason}],
        "usage": {**usage, "total_tokens": sum(tokens)},
    }


def anthropic_message(text, stop_reason="end_turn"):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "served-name",
        "content": [{"type": "thinking", "thinking": "hmm"}, {"type": "text", "text": text}],
        "stop_reason": stop_reason,
        "usage": {"input_tokens": 10, "output_tokens": 5},
    }


def error(status, message, headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.server.lock:
            call = Call(self.path, headers, body, len(self.server.calls))
            self.server.calls.append(call)
        response = self.server.script(call)
        if response is HANG_UP:
            self.close_connection = True
            return
        if not isinstance(response, Response):
            response = Response(completion(response) if isinstance(response, str) else response)
        content = response.body
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in {"Content-Type": "application/json", **response.headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        """A killed client resets its connections."""


@contextmanager
def serving(script):
    """`script(call)` gives text, a JSON body, a Response or HANG_UP. See `.url` and `.calls`."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.script, server.calls, server.lock = script, [], threading.Lock()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
