"""What the command gives for the scripted model. Every adapter must give the same."""

import json
import socket
from contextlib import redirect_stdout
from io import StringIO
from types import SimpleNamespace

import pytest
from support import harnesses, loopback, scope_runs
from support.server import serving

import jumpscope
from jumpscope.cli.main import main


@pytest.fixture(autouse=True)
def offline(tmp_path_factory, monkeypatch):
    home = str(tmp_path_factory.mktemp("home"))
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HF_HOME"):
        monkeypatch.setenv(name, home)
    # Online, `datasets` reports each load to the hub, even that of a local folder.
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.chdir(home)
    monkeypatch.setattr(socket, "getaddrinfo", loopback.getaddrinfo)
    yield
    assert not loopback.refused


def by_command(script, out, *arguments):
    with serving(script) as server, redirect_stdout(StringIO()) as output:
        shared = ["--model", "openai/m", "--base-url", server.url, "--out", out, "--json"]
        with pytest.raises(SystemExit) as stop:
            main(["run", *map(str, [*arguments, *shared])])
    assert not stop.value.code
    return SimpleNamespace(
        folder=out,
        sent=harnesses.sent(server),
        figures=harnesses.expected_figures(json.loads(output.getvalue())),
        rows=[row for row in jumpscope.read_answers(out) if row["model"] == "openai/m"],
    )


@pytest.fixture(scope="session")
def instances(tmp_path_factory):
    return harnesses.write_instances(tmp_path_factory.mktemp("jump") / "instances")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return scope_runs.write_corpus(tmp_path_factory.mktemp("scope") / "corpus.jsonl")


@pytest.fixture(scope="session")
def jump_run(instances):
    script, out = harnesses.jump_script(instances), instances.parent / "run"
    run = by_command(script, out, "jump", "--instances", instances)
    assert {row["grade"] for row in run.rows} == harnesses.JUMP_GRADES | harnesses.ENDINGS
    return run


@pytest.fixture(scope="session")
def scope_run(corpus):
    options = ["--corpus", corpus, "--samples", 2, "--judge", "openai/judge"]
    run = by_command(harnesses.scope_script(), corpus.parent / "run", "scope", *options)
    assert 0 < run.figures["promotion"] < 1
    assert 0 < run.figures["widening"] < 1
    return run
