import pytest
from support.scope_runs import write_corpus


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.jsonl")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"
