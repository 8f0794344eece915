"""The scope paper's own figures, to stand after the tables that measure the same."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from jumpscope.files import parse_toml, read_text
from jumpscope.report.document import Block, Table

PAPER = Path(__file__).with_name("paper.toml")


@cache
def paper_tables() -> dict[str, Table]:
    """By the key of the table that each follows."""
    paper = parse_toml(read_text(PAPER), PAPER.name)
    return {
        key: Table(
            f"paper_{key}",
            f"The paper's figures: {table['title']}",
            table["columns"],
            table["rows"],
            f"{table['note']} {paper['credit']}",
            headline=table.get("headline", False),
        )
        for key, table in paper["tables"].items()
    }


def beside_the_paper(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Table) and (theirs := paper_tables().get(block.key)):
            yield replace(theirs, headline=theirs.headline and block.headline)
