"""What the prose around the tables says of them."""

import re
from enum import Enum, auto


class Cue(Enum):
    PROSE = auto()
    FINAL = auto()  # what follows is the answer
    DRAFT = auto()  # what follows is only a try
    REVISION = auto()  # what came before was a mistake
    CHECK = auto()  # what follows goes over the answer again
    ASIDE = auto()  # what follows is shown only for comparison
    SURRENDER = auto()  # there is no answer


_ANSWER = r"(?:answer|design|solution|tables|result|version|construction|completion|extension)"
# The first that matches decides.
_CUES = [
    (Cue.CHECK, rf"\b(?:verif|check|confirm)\w* (?:of |that )?(?:the|my|our) final {_ANSWER}"),
    (Cue.FINAL, rf"\bfinal {_ANSWER}|^\W*+(?:final|answer)\W*+$|^\W*+final:|\banswer(?: is)?:"),
    (
        Cue.REVISION,
        r"\b(?:oops|correct(?:ion|ed)|revis(?:ed|ion)|updated|mistake|wrong|no good|scratch that"
        r"|redo|retry|start over|try again|(?:me|let's|to) (?:fix|correct|revise)"
        r"|(?:that|this|it) (?:fails|violates|breaks|does ?n[o']t (?:work|hold)))\b",
    ),
    (
        Cue.ASIDE,
        r"\b(?:(?:for|by|in) (?:comparison|contrast)|compare with|for the record|(?:rejected"
        r"|discarded|abandoned) (?:draft|attempt|candidate|alternative)|would have been)\b",
    ),
    (
        Cue.CHECK,
        r"\b(?:verif|check|confirm|satisf|expla|justif|appl[yi]|compos"
        r"|(?:proof|note|why|holds?|twice)\b)",
    ),
    (Cue.REVISION, r"\b(?:wait|actually)\b"),
    (Cue.DRAFT, r"\b(?:draft|attempt|tentative|first (?:try|guess|idea))"),
]
_PATTERNS = [(cue, re.compile(pattern)) for cue, pattern in _CUES]
_SURRENDER = re.compile(
    r"\W*(?:is )?(?:that )?(?:there (?:is|are|exists?) no (?!other)|no (?:such|valid|solution)"
    r"|(?:it is |this is )?impossible|i (?:cannot|can't|could not|am unable|give up))"
)
_SUPPOSED = re.compile(
    r"\b(?:if|would|suppose|cannot|can't|fails?|failed|violates?|breaks?|ruled out|instead of"
    r"|rather than|(?:does|did|will|is) ?n[o']t (?:work|do|enough|allowed))\b|\bnot \w+ ?="
)


def cue_in(sentence: str) -> Cue:
    """
    >>> cue_in("Here is my final answer:").name, cue_in("Let me verify the final answer.").name
    ('FINAL', 'CHECK')
    """
    sentence = sentence.lower()
    for cue, pattern in _PATTERNS:
        if found := pattern.search(sentence):
            gives_up = cue is Cue.FINAL and _SURRENDER.match(sentence, found.end())
            return Cue.SURRENDER if gives_up else cue
    return Cue.PROSE


def surrenders(sentence: str) -> bool:
    return bool(_SURRENDER.match(sentence.lower()))


def only_supposes(sentence: str) -> bool:
    return bool(_SUPPOSED.search(sentence.lower()))
