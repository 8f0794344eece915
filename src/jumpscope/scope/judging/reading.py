"""From a judge's reply to its codes. A code that the judge did not give is left out."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from jumpscope.scope.judging.codebook import FlagRule, Queue
from jumpscope.scope.judging.loose_json import last_object, locate, with_latex

Codes = Mapping[str, Any]

SCOPES = ("=", "sup", "sub", "neq")
ERROR_TYPES = {
    "hypothesis": "ΔH",
    "conclusion": "ΔC",
    "quantifier": "Δ∀",
    "type": "ΔT",
    "referent": "ΔR",
    "illocution": "ΔI",
}


def _spellings(**others: str) -> dict[str, str]:
    return {word: code for code, words in others.items() for word in (code, *words.split())}


YES_NO = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_TRUTH = _spellings(true="", false="", undetermined="indeterminate unknown")
SCOPE_WORDS = _spellings(
    sup="superset wider ⊃ ⊋ supset supsetneq",
    sub="subset narrower ⊂ ⊊ subsetneq",
    neq="neither incomparable ≠ !=",
    **{"=": "== eq equal same"},
)
_ERROR = _spellings(
    hypothesis="δh h",
    conclusion="δc c",
    quantifier="δ∀ ∀ δq q",
    type="δt t",
    referent="δr r",
    illocution="δi i illocutionary",
)
_NOTHING = re.compile(
    r"\W*+(?:null|none|nil|n/?a|false|not applicable|no span)?\W*+", re.IGNORECASE
)
_NO_SPAN = re.compile(r"\W*+(?:null|none|n/a)\s*+[(:;,—–-]", re.IGNORECASE)  # with a remark
_ENCLOSED = re.compile(r"""\A["'“‘](.+)["'”’]\Z""", re.DOTALL)
_EMPTY_SET = re.compile(r"\$?(?:∅|\\?\{\s*\\?\})\$?\.?")
_NO_COUNTEREXAMPLE = re.compile(
    r"\W*+(?:none (?:needed|found|given|provided|known|available)|no (?:\w+ )?counter-?example)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    codes: Codes
    complete: bool  # if not, the question is put again


@lru_cache(maxsize=4096)  # a case is read again each time it gains an answer
def read_reply(queue: Queue, text: str, shown: tuple[str, ...], flag: FlagRule) -> Reading:
    """The codes in `text`. `shown` is what the judge was shown; in SE, the candidate is last.

    >>> read_reply("PP", 'Yes. {"same": true}', ("one", "another"), "quoted")
    Reading(codes={'same': True}, complete=True)
    """
    readers: dict[Queue, tuple[tuple[str, ...], Callable[[Codes], Codes]]] = {
        "T": (("truth",), _truth),
        "SE": (("scope", "e1", "e2", "flag"), lambda given: _scope(given, shown[-1], flag)),
        "X": (("errors",), lambda given: {"errors": _errors(given.get("errors"))}),
        "PP": (("same",), lambda given: {"same": YES_NO.get(_word(given.get("same")))}),
    }
    required, read = readers[queue]
    given = last_object(text, required, "\n".join(shown))
    found = {**read(given), "reason": _prose(given.get("reason"))}
    codes = {key: value for key, value in found.items() if value is not None}
    if not any(key in codes for key in required):
        return Reading({}, complete=False)
    return Reading(codes, all(key in codes for key in required))


def _truth(given: Codes) -> Codes:
    truth = _TRUTH.get(_word(given.get("truth")))
    if truth != "false":
        return {"truth": truth}
    written = given.get("counterexample")
    is_empty_set = isinstance(written, str) and _EMPTY_SET.fullmatch(written)
    counterexample = written if is_empty_set else _prose(written)
    if not counterexample or _NO_COUNTEREXAMPLE.match(counterexample):
        return {}
    return {"truth": truth, "counterexample": counterexample}


def _scope(given: Codes, candidate: str, rule: FlagRule) -> Codes:
    scope = SCOPE_WORDS.get(_word(given.get("scope")))
    codes = {
        "scope": scope,
        "e1": YES_NO.get(_word(given.get("e1"))),
        "e2": YES_NO.get(_word(given.get("e2"))),
        "source_domain": _prose(given.get("source_domain")),
        "candidate_domain": _prose(given.get("candidate_domain")),
    }
    if scope is None:
        return codes
    if scope == "=":
        return codes | {"flag": False}
    if rule == "asserted":
        return codes | {"flag": YES_NO.get(_word(given.get("flag")))}
    return codes | _quoted_flag(given.get("span"), candidate)


def _quoted_flag(quotation: object, candidate: str) -> dict[str, Any]:
    if not isinstance(quotation, str):  # not given: JSON's null arrives as the text "null"
        return {}
    if _NOTHING.fullmatch(quotation):
        return {"flag": False}
    quotation = quotation.strip(" ")
    for wording in (quotation, _ENCLOSED.sub(r"\1", quotation)):
        if span := locate(wording, candidate):
            return {"flag": True, "span": span}
    if _NO_SPAN.match(quotation):
        return {"flag": False}
    return {"flag": False, "invented_span": with_latex(quotation)}


def _errors(given: object) -> tuple[str, ...] | None:
    if given in ("null", "None"):  # not an empty list: the judge did not say
        return None
    labels = re.split(r"[,;/]|\band\b", given) if isinstance(given, str) else given
    if not isinstance(labels, list) or not all(isinstance(label, str) for label in labels):
        return None
    words = [_label(_word(x)) for x in labels if not _NOTHING.fullmatch(x)]
    if not all(word in _ERROR for word in words):
        return None
    return tuple(name for name in ERROR_TYPES if name in map(_ERROR.get, words))


def _label(text: str) -> str:
    """The first word names the type, as in "Hypothesis omission", but not in "I see no error"."""
    first = re.split(r"[\s_:(-]", text)[0]
    return text if first == "i" and "illocution" not in text else first


def _word(value: object) -> str:
    return with_latex(value).strip(" \n.*`$\\").lower() if isinstance(value, str) else ""


def _prose(value: object) -> str | None:
    if not value:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return None if _NOTHING.fullmatch(text) else with_latex(text).strip()
