"""A chat server on loopback that answers at once. Usage: server.py ROWS.jsonl. Prints its URL."""

import json
import socket
import sys
from collections import Counter
from pathlib import Path

from aiohttp import web

rows = map(json.loads, Path(sys.argv[1]).read_text().splitlines())
ANSWERS = {row["prompt"]: row["answer"] for row in rows}
asked: Counter[str] = Counter()


async def complete(request: web.Request) -> web.Response:
    prompt = (await request.json())["messages"][-1]["content"]
    asked[prompt] += 1
    message = {"role": "assistant", "content": ANSWERS[prompt]}
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 600, "completion_tokens": 60, "total_tokens": 660},
    }
    return web.json_response(body)


async def drain(_: web.Request) -> web.Response:
    """The prompts asked since the last call."""
    response = web.json_response(asked)
    asked.clear()
    return response


app = web.Application()
app.add_routes([web.post("/v1/chat/completions", complete), web.get("/v1/asked", drain)])
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", flush=True)
web.run_app(app, sock=listener, print=None, access_log=None)
