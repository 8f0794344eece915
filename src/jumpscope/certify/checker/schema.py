"""What a certificate holds. Elements are numbered from 0, observed ones in the instance's order."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, StrictInt

from jumpscope.category import Functor

Numbers = tuple[StrictInt, ...]


class Rejected(Exception):
    """A claim of the certificate is false, or is not proved."""


class _Part(BaseModel):
    # A field that nobody checks must not ride along in a verified file.
    model_config = ConfigDict(extra="forbid")


class Extension(_Part):
    sizes: dict[str, StrictInt]
    tables: dict[str, Numbers]

    @property
    def functor(self) -> Functor:
        return Functor(self.sizes, self.tables)


class KanExtension(Extension):
    breaks: list[str]


class OversizedRan(_Part):
    """Stands for a Ran with too many elements to write down."""

    exceeds_bound_at: str


class Uniqueness(_Part):
    symmetries: list[dict[str, Numbers]]  # renamings to break, beyond swaps of neighbours
    copies: list[dict[str, Numbers]]  # renamings of the answer to rule out
    proof: list[str]  # DRUP: clauses that each follow by unit propagation, down to the empty one


class Certificate(_Part):
    format: Literal["jumpscope certificate"]
    version: Literal[1]
    verdict: str
    instance: str  # the text of its TOML file
    answer: Extension
    lan: KanExtension
    ran: KanExtension | OversizedRan
    uniqueness: Uniqueness
