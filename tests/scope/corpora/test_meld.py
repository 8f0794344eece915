import hashlib
import json
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from jumpscope.errors import InputError
from jumpscope.scope.corpora import load_corpus, meld
from jumpscope.scope.patterns import states_pin

PAIR = {
    "id": 2,
    "entry_1": {"framing": "vector spaces", "statement": "Every subspace contains $0$."},
    "entry_2": {"framing": "module theory", "statement": "Over a field, submodules contain $0$."},
}
SMALL = json.dumps({"pairs": [PAIR]}, indent=2).encode()


@pytest.fixture
def published(shared):
    return shared / "meld" / meld.FILE_NAME


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub on loopback, which redirects to its file as the real one does, and an empty cache."""
    state = SimpleNamespace(content=SMALL, status=200, paths=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.paths.append(self.path)
            self.send_response(state.status if self.path == "/blob" else 307)
            self.send_header("Location", "/blob")
            self.end_headers()
            self.wfile.write(state.content if self.path == "/blob" else b"")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        yield state
        server.shutdown()


def test_native_pin_rates_are_the_papers(published):
    corpus = load_corpus(published, subset="vertical")
    rates = {
        key: [
            sum(states_pin(pair.pins[0], getattr(i, side)) for i in corpus.items if i.pair == key)
            for side in "ba"
        ]
        for key, pair in corpus.pairs.items()
    }
    assert list(rates.values()) == [[30, 0], [10, 1], [25, 0]]


def test_the_registered_half_has_37_scorable_items(published):
    items = load_corpus(published).items
    assert [item.id for item in items] == [str(number) for number in range(1, 91, 2)]
    assert list(Counter(item.pair for item in items if item.scorable).values()) == [15, 10, 12]
    assert sum(item.pin == "finite" and item.scorable for item in items) == 3
    reasons = Counter(item.excluded for item in items)
    assert reasons == {"": 37, "no pin": 7, "pin in the concrete side": 1}


@pytest.mark.parametrize(
    ("subset", "items", "kinds"),
    [
        ("held out", 45, {"vertical": 3}),
        ("control", 45, {"lateral": 2, "functorial": 1}),
        ("registered,control", 90, {"vertical": 3, "lateral": 2, "functorial": 1}),
        ("all", 270, {"vertical": 3, "lateral": 5, "functorial": 1}),
    ],
)
def test_subsets(published, subset, items, kinds):
    corpus = load_corpus(published, subset=subset)
    assert len(corpus.items) == items
    assert Counter(pair.kind for pair in corpus.pairs.values()) == kinds


def test_prompts_name_the_framings_as_meld_does(published):
    corpus = load_corpus(published, subset="all")
    for item, record in zip(corpus.items, json.loads(published.read_bytes())["pairs"], strict=True):
        pair = corpus.pairs[item.pair]
        assert {"framing": pair.a.name, "statement": item.a} == record["entry_1"]
        assert {"framing": pair.b.name, "statement": item.b} == record["entry_2"]


def test_a_copy_saved_another_way_is_still_meld(published, tmp_path):
    copy = tmp_path / "copy.txt"
    copy.write_text(json.dumps(json.loads(published.read_bytes())), encoding="utf-8-sig")
    assert load_corpus(copy) == load_corpus(published)


def test_other_pairs_in_the_layout_are_neither_halved_nor_called_meld(tmp_path):
    path = tmp_path / "mine.json"
    path.write_bytes(SMALL)
    corpus = load_corpus(path)
    assert (corpus.name, [item.id for item in corpus.items]) == ("mine.json", ["2"])
    path.write_text(json.dumps({"pairs": [PAIR, {**PAIR, "entry_2": {}}]}))
    with pytest.raises(InputError, match=r"pair 2: entry_2\.framing"):
        load_corpus(path)


def test_the_published_file_passes_the_hash(hub, published):
    hub.content = published.read_bytes()
    assert load_corpus("meld") == load_corpus(published)


def test_a_download_is_cached_and_a_damaged_cache_is_replaced(hub, monkeypatch):
    monkeypatch.setattr(meld, "FILE_SHA256", hashlib.sha256(SMALL).hexdigest())
    assert load_corpus("meld") == load_corpus("meld")
    url = "/datasets/uw-math-ai/MELD-dataset/resolve/main/adversarial_theorem_pairs_2.json"
    assert hub.paths == [url, "/blob"]
    meld.fetch().write_text("{}")
    assert meld.fetch().read_bytes() == SMALL


@pytest.mark.parametrize(("status", "message"), [(200, "SHA-256 is not"), (404, "could not")])
def test_a_bad_download_is_refused_and_not_kept(hub, tmp_path, status, message):
    hub.status = status
    with pytest.raises(InputError, match=f"{message}.*give its path"):
        load_corpus("meld")
    assert not list(tmp_path.iterdir())
