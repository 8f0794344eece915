"""The real command, killed or interrupted while it runs."""

import signal
import subprocess
import sys
import threading

import pytest
from support.server import serving


def command(folder, server):
    run = ["run", "jump", "--model", f"openai/m@{server.url}", "--concurrency", "4"]
    return [sys.executable, "-m", "jumpscope", *run, "--out", str(folder)]


@pytest.mark.parametrize("moment", [0, 37, 107])
def test_after_kill_9_only_the_calls_in_flight_are_bought_again(tmp_path, cli, moment):
    def script(call):
        if call.number == moment:
            process.kill()
        return "B = {p}" * 2000

    with serving(script) as server:
        process = subprocess.Popen(command(tmp_path, server), stdout=subprocess.DEVNULL)
        assert process.wait(120) != 0
        assert cli(*command(tmp_path, server)[3:]).status == 0
    answers = cli("answers", tmp_path, "--json").rows
    assert len({row["id"] for row in answers}) == len(answers) == 108
    assert 108 < len(server.calls) <= 108 + 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_keeps_the_replies_under_way(tmp_path, cli):
    full, released = threading.Event(), threading.Event()

    def script(call):
        if call.number == 13:
            full.set()
        return "fine" if call.number < 10 or released.wait(60) else ""

    with serving(script) as server:
        process = subprocess.Popen(
            command(tmp_path, server),
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background job ignores Ctrl-C, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert full.wait(120)
        process.send_signal(signal.SIGINT)
        assert "stopping" in process.stderr.readline()
        released.set()
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in errors) == (1, False)
    assert len(cli("answers", tmp_path, "--json").rows) == len(server.calls) == 14
