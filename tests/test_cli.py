"""What holds for every verb."""

import subprocess
import sys

import pytest
from typer.main import get_command

from jumpscope.cli.app import app
from jumpscope.cli.listing import TOPICS


def verbs(command, path=()):
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from verbs(child, (*path, name))


@pytest.mark.parametrize("path", list(verbs(get_command(app))), ids=" ".join)
def test_help_has_an_example(cli, path):
    shown = cli(*path, "--help")
    assert shown.status == 0
    assert "Example: jumpscope" in shown.out


def test_every_verb_is_listed_once():
    assert sorted(" ".join(TOPICS.values()).split()) == sorted(get_command(app).commands)


def test_starting_the_command_loads_no_heavy_library():
    probe = "import sys, jumpscope.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"numpy", "scipy", "pysat", "aiohttp", "jinja2", "rich.console"} & set(loaded)


def test_a_reader_that_leaves_early_is_no_unanswered_request(cli, tmp_path):
    cli("run", "jump", "--model", "manual/m", "--out", tmp_path)
    command = [sys.executable, "-m", "jumpscope", "export", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as export:
        export.stdout.close()
        assert (export.stderr.read(), export.wait()) == (b"", 141)


def test_output_that_cannot_carry_a_symbol_spells_it_out(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    shown = subprocess.check_output([sys.executable, "-m", "jumpscope", "framings"])
    assert rb"\u2192" in shown
