"""What a document is made of, whatever its format."""

import re
from dataclasses import dataclass
from typing import NamedTuple

MAX_DOCUMENT_BYTES = 20_000_000  # with everything that it includes

STATEMENT_KINDS = re.compile(
    "theorem|thm|theo|lemma|lem|proposition|prop|prp|corollary|cor|coro|definition|defn|def|dfn"
    "|defi|claim|conjecture|conj|fact|observation|remark|rem|rmk|example|exm|exercise|exr|problem",
    re.IGNORECASE,
)
CONVENTION_KINDS = re.compile(
    r"(?:standing|running|global)?\W?(?:convention|conv|assumption|notation|hypothes[ie]s|set-?up"
    "|setting)s?",
    re.IGNORECASE,
)


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Heading:
    level: int  # smaller is outer
    unit: str  # what the text calls it: "chapter", "section" or "subsection"
    title: str


@dataclass(frozen=True)
class Prose:
    """A paragraph outside statements and proofs."""

    at: Location
    text: str
    declared: bool = False  # marked up as a convention, so it needs no word like "throughout"


@dataclass(frozen=True)
class Statement:
    at: Location
    kind: str
    text: str
    label: str = ""
    title: str = ""
    number: str = ""  # as typed, in Markdown


Part = Heading | Prose | Statement
