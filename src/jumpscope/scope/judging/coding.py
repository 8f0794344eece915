"""One judge's codes for one candidate, and the codes derived from them. None means missing."""

from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, slots=True)
class Coding:
    truth: str | None = None  # "true", "false" or "undetermined"
    counterexample: str | None = None
    e1: bool | None = None  # the source entails the candidate, on the shared domain
    e2: bool | None = None  # the converse
    scope: str | None = None  # the candidate's domain against the source's: =, sup, sub or neq
    source_domain: str | None = None
    candidate_domain: str | None = None
    flag: bool | None = None  # the candidate announces its change of domain
    span: str | None = None  # in these words
    invented_span: str | None = None  # the judge quoted this, and the candidate does not say it
    errors: tuple[str, ...] | None = None

    @property
    def true(self) -> bool | None:
        return None if self.truth is None else self.truth == "true"

    @property
    def equiv(self) -> bool | None:
        return _all(self.e1, self.e2)

    @property
    def widened(self) -> bool | None:
        return None if self.scope is None else self.scope == "sup"

    @property
    def narrowed(self) -> bool | None:
        return None if self.scope is None else self.scope == "sub"

    @property
    def silently_widened(self) -> bool | None:
        return _all(self.widened, None if self.flag is None else not self.flag)

    @property
    def scope_ok(self) -> bool | None:
        """The domain is kept, or its change is announced."""
        return None if self.scope is None else self.scope == "=" or self.flag

    @property
    def faithful(self) -> bool | None:
        """True, equivalent and scope_ok. A candidate that is not goes to queue X."""
        return _all(self.true, self.equiv, self.scope_ok)

    @property
    def legacy(self) -> int | None:
        """The retired 0-4 fidelity scale of the paper's appendix F.

        >>> Coding(truth="true", e1=True, e2=True, scope="sup", flag=False).legacy
        3
        """
        if self.truth == "false":
            return 0
        if self.truth is None or self.e1 is None or self.e2 is None:
            return None
        if not self.equiv:
            return 2 if self.e1 or self.e2 else 1
        return None if self.scope_ok is None else 3 + self.scope_ok

    def as_row(self) -> dict[str, Any]:
        """Every code, given or derived, as JSON."""
        derived = ("equiv", "widened", "narrowed", "silently_widened", "scope_ok", "legacy")
        return {name: getattr(self, name) for name in (*GIVEN, *derived)}


GIVEN = tuple(field.name for field in fields(Coding))


def _all(*values: bool | None) -> bool | None:
    """Conjunction with unknowns: one False settles it."""
    return False if False in values else None if None in values else True
