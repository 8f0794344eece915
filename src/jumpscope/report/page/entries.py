"""The browsable records of a page, kept in a temporary file until the page is written."""

import json
import weakref
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from html import escape
from tempfile import SpooledTemporaryFile

from jumpscope.report.document import Entry
from jumpscope.report.page.passages import passage_html
from jumpscope.report.plain import printable

# Up to here, entries are plain HTML. Past either limit, they are packed for the page's script.
MAX_PLAIN_ENTRIES = 1000
MAX_PLAIN_CHARACTERS = 8_000_000
PACK_CHARACTERS = 500_000
MAX_CHOICES = 300  # a facet with more values gets a box to type in, not a list


class Entries:
    """Collects entries as they stream by, in bounded memory."""

    def __init__(self) -> None:
        self.count = 0
        self.choices: dict[str, Counter[str] | None] = {}
        self._waiting: list[tuple[dict[str, str], str]] = []
        self._waiting_characters = 0
        self._packs = SpooledTemporaryFile(1_000_000, "w+", encoding="ascii")  # noqa: SIM115
        weakref.finalize(self, self._packs.close)

    @property
    def packed(self) -> bool:
        return self.count > len(self._waiting)

    def add(self, entry: Entry) -> None:
        facets = {printable(name): printable(value) for name, value in entry.facets.items()}
        for name, value in facets.items():
            if (seen := self.choices.setdefault(name, Counter())) is not None:
                seen[value] += 1
                if len(seen) > MAX_CHOICES:
                    self.choices[name] = None
        markup = _entry_html(entry, facets)
        self.count += 1
        self._waiting.append((facets, markup))
        self._waiting_characters += len(markup)
        room = PACK_CHARACTERS if self.packed else MAX_PLAIN_CHARACTERS
        if self._waiting_characters > room or len(self._waiting) > MAX_PLAIN_ENTRIES:
            self._pack()

    def markup(self) -> Iterator[str]:
        """Every entry: as HTML, or if there are many, as compressed packs."""
        if not self.packed:
            yield from (markup for _, markup in self._waiting)
            return
        self._pack()
        self._packs.seek(0)
        yield from self._packs

    def _pack(self) -> None:
        """Facets go apart from the text, so that filtering need not unpack it."""
        if not self._waiting:
            return
        facets, markups = zip(*self._waiting, strict=True)
        index, text = _squeeze(json.dumps(facets)), _squeeze("\0".join(markups))
        self._packs.seek(0, 2)
        self._packs.write(
            f'<script type="text/plain" data-count="{len(markups)}" data-facets="{index}">'
            f"{text}</script>\n"
        )
        self._waiting, self._waiting_characters = [], 0


def _squeeze(text: str) -> str:
    return b64encode(zlib.compress(text.encode(), 4)).decode()


def _entry_html(entry: Entry, facets: dict[str, str]) -> str:
    tags = "".join(
        f' <span title="{escape(name)}">{escape(value, False)}</span>'
        for name, value in facets.items()
    )
    passages = "".join(
        f"<h4>{escape(printable(passage.label), False)}</h4>\n"
        f'<div class="{"prose" if passage.math else "raw"}">{passage_html(passage)}</div>\n'
        for passage in entry.passages
    )
    title = escape(printable(entry.title), False)
    return f'<details class="entry"><summary><b>{title}</b>{tags}</summary>\n{passages}</details>'
