import json
from dataclasses import replace
from pathlib import Path

import pytest

from jumpscope.errors import InputError, LimitError
from jumpscope.scope.corpora import load_corpus, write_corpus

EXAMPLES = Path(__file__).parents[3] / "examples"
HEADER = "id,framing_a,statement_a,framing_b,statement_b"
LINE = "1,vector spaces,V is flat.,modules,M over a field is flat."
ROW = dict(zip(HEADER.split(","), LINE.split(","), strict=True))


@pytest.fixture
def load(tmp_path):
    def call(text, name="mine.csv"):
        (tmp_path / name).write_bytes(text.encode())
        return load_corpus(tmp_path / name).items

    return call


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"\ufeff{HEADER}\r\n\r\n{LINE}\r\n", "a.csv"),
        (f"My corpus\n{HEADER.upper()}\n{LINE}".replace(",", ";"), "a.CSV"),
        (f"[draft]\n{HEADER}\n{LINE}".replace(",", "\t"), "a.txt"),
        (f"{HEADER}\n1,Module Theory,M over a field is flat.,vector_space,V is flat.", "a.csv"),
        (json.dumps(ROW), "a.jsonl"),
        ("\ufeff\n" + json.dumps({**ROW, "id": 1, "pin": None}) + "\r\n\r\n", "a.json"),
        (json.dumps({key.title(): value for key, value in ROW.items()}), "no-suffix"),
    ],
)
def test_every_way_of_saving_gives_the_same_item(load, text, name):
    (item,) = load(text, name)
    assert (item.id, item.a, item.b) == ("1", "V is flat.", "M over a field is flat.")
    assert (item.pair, item.pin, item.scorable) == ("vector-module", "R is a field", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,framing_a,statement_a,framing_b\n1,sets,x,categories", 'no "statement_b" column'),
        (f"{HEADER}\n{LINE}\n2,knots,x,modules,y", 'row 3: unknown framing "knots"'),
        (f"{HEADER}\n{LINE}\n2,sets,x,modules,y", "row 3: no pair joins"),
        (f"{HEADER}\n{LINE}\n\n{LINE}", r'row 4: duplicate id "1" \(first at .*row 2\)'),
        (f"{HEADER}\n1,sets,,categories,y", 'row 2: "statement_a" is missing'),
        (f"{HEADER},load\n{LINE},heavy", 'row 2: unknown load "heavy"'),
        (f"{HEADER},pin\n{LINE},finite", 'row 2: .* no pin "finite"; use "R is a field"'),
        (f"{HEADER},load\n1,graphs,x,matrices,y,inert", "row 2: .* lateral and has no load"),
        (HEADER, "no items"),
    ],
)
def test_a_bad_csv_is_refused_with_its_row(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (json.dumps({**ROW, "id": 1}), 'duplicate id "1"'),
        ('{"id": 2}', 'no "framing_a" field'),
        ('{"id": 2', "not valid JSON"),
        (json.dumps({**ROW, "id": 2, "statement_a": ["x"]}), '"statement_a" must be text'),
        (json.dumps(ROW).replace("V is", r"$V \to W$ is"), r"write \\\\to"),
        (json.dumps(ROW).replace("V is", r"$V \neq 0$ is"), r"write \\\\neq"),
    ],
)
def test_bad_json_lines_are_refused_with_their_line(load, line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        load(f"{json.dumps(ROW)}\n{line}\n", "mine.jsonl")


def test_other_files_are_refused(load):
    with pytest.raises(InputError, match="one JSON object on each line"):
        load(json.dumps([ROW], indent=1), "mine.json")
    with pytest.raises(InputError, match="no items"):
        load("", "mine.jsonl")
    with pytest.raises(InputError, match="no such file; a corpus is starter"):
        load_corpus("startr")
    with pytest.raises(LimitError, match=r"row 2: .* over 20,000 characters"):
        load(f"{HEADER}\n{LINE}{'x' * 20_000}")


def test_a_pin_can_be_named_or_withheld(load):
    wider = "2,vector spaces,0 v = 0.,modules,0 m = 0."
    items = load(f"{HEADER},pin,load\n{LINE},None,\n{wider},r is a FIELD,Ill-Posed\n3{wider},,")
    assert [(item.pin, item.load) for item in items] == [
        (None, None),
        ("R is a field", "ill_posed"),
        (None, None),
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_a_written_corpus_reads_back_the_same(tmp_path, name):
    corpus = load_corpus()
    awkward = replace(corpus.items[0], id="-1", a='=1+1; "x",\ny', pin=None, excluded="no pin")
    corpus = replace(corpus, items=(awkward, *corpus.items))
    write_corpus(corpus, tmp_path / name)
    assert load_corpus(tmp_path / name).items == corpus.items
    with pytest.raises(InputError, match="already exists"):
        write_corpus(corpus, tmp_path / name)


def test_the_command_on_the_examples(cli):
    rows = cli("corpus", EXAMPLES / "corpora" / "mine.csv", "--json").rows
    assert [row["pin"] for row in rows] == ["R is a field", "total mass one", ""]
    orders = EXAMPLES / "corpora" / "orders.jsonl"
    refused = cli("corpus", orders)
    assert (refused.status, refused.out) == (2, "")
    assert 'line 1: unknown framing "chains"' in refused.err
    assert "2 items, 2 scorable" in cli("corpus", orders, "--framings", EXAMPLES / "framings").out
