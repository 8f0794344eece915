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
    FOIL = auto()  # a simpler answer fails; what follows is either that one or a better one
    SURRENDER = auto()  # there is no answer


class Remark(Enum):
    """What a sentence says of the answer before it."""

    APPROVES = auto()  # "This works."
    REJECTS = auto()  # "This fails."
    AMENDS = auto()  # "The last line should be:"
    DISMISSES = auto()  # it was quoted within a sentence, which goes on: "does not work."
    RECALLS = auto()  # it was a detour: "My original answer stands."
    DESPAIRS = auto()  # "So no solution exists."


_ANSWER = r"(?:answer|design|solution|tables|result|version|construction|completion|extension)"
_FAILS = r"(?:fails?|violates?|breaks?|is excluded|is ruled out)"
# The first that matches decides. Each starts a word.
_CUES = [
    (
        Cue.ASIDE,
        rf"^(?:an? (?:common )?)?(?:incorrect|wrong|invalid|rejected)(?: {_ANSWER})?"
        r"(?: would be| \([^()]*+\))?:$",
    ),
    (
        Cue.CHECK,
        rf"(?:verif|check|confirm)\w* (?:of |that )?(?:the|my|our) final {_ANSWER}"
        rf"|final {_ANSWER} (?:because|satisfies|above|works|meets|is (?:correct|valid|right))",
    ),
    (
        Cue.FINAL,
        rf"final {_ANSWER}|final(?::|\W*+$)|answer(?: is)?:|answer is$|^answer\W*+$"
        rf"|here(?: is|'s) (?:my|the) (?:\w+ )?{_ANSWER}:",
    ),
    (
        Cue.ASIDE,  # narrow, since a mistake here would leave a draft standing
        r"(?:for (?:comparison|contrast)|(?:rejected|discarded|abandoned) (?:draft|attempt)"
        rf"|which {_FAILS}.{{0,40}}, is:|this would {_FAILS}:|(?:first|earlier) attempt was:"
        r"|if you(?:'d| would)? (?:prefer|like|want)|(?:invalid|incorrect|wrong) example"
        r"|if (?:we|i|you) (?:changed|(?:had|were to) (?:use|change|cho|take)\w*)"
        r"|without (?:the )?(?:requirement|constraint).{0,80} would)"
        r"(?!.{0,200}\b(?:so|instead|therefore|thus|hence|correct\w*|right|better)\b)"
        r".{0,200}+(?<=:)$",
    ),
    (
        Cue.FOIL,
        r"(?:naive|obvious|smaller|minimal|trivial|default|singleton|one-(?:point|element))"
        rf" .{{0,60}}(?:{_FAILS}|do(?:es)? ?n[o']t work)[^,;:]{{0,60}}+:$",
    ),
    (
        Cue.REVISION,
        r"(?:oops|correct(?:ion|ed)|revis(?:ed|ion)|updated|mistake|(?<!nothing is )wrong|no good"
        r"|incorrect|not (?:right|correct)|scratch that|redo|retry|start over|try again"
        r"|try something|(?:me|let's|to) (?:fix|correct|revise)"
        rf"|(?:that|this|it) (?:{_FAILS}|does ?n[o']t (?:work|hold|satisfy|meet)))\b",
    ),
    (
        Cue.CHECK,
        r"verif|check|confirm|satisf|expla|justif|appl[yi]|compos|(?:proof|note|why|holds?|twice)\b",
    ),
    (Cue.REVISION, r"(?:wait|actually)\b"),
    (Cue.DRAFT, r"draft|attempt|tentative|first (?:try|guess|idea)"),
]
_PATTERNS = [(cue, re.compile(rf"\b(?:{pattern})")) for cue, pattern in _CUES]
_ANY_CUE = re.compile(rf"\b(?:{'|'.join(pattern for _, pattern in _CUES)})")
_ORNAMENT = re.compile(r"^\W++")
_SURRENDER = re.compile(
    r"\W*(?:is )?(?:that )?(?:there (?:is|are|exists?) no "
    r"(?!other|smaller|simpler|larger|further|more|need|conflict|violation)"
    r"|no (?:such|valid|solution)"
    r"|(?:it is |this is )?impossible|i (?:cannot|can't|could not|am unable|give up))"
)
_EARLIER = rf"(?:my|the|our) (?:original|earlier|previous) {_ANSWER}"
_OPENER = r"^\W*+(?:(?:so|thus|therefore|hence|but|yes|no,|however|i conclude that),? )*+"
_IS_FAULTY = (
    r"(?:(?:would )?(?:fail|violate|break)s?"
    r"(?:[.,]| because| (?:the (?:\w++ )?)?(?:rule|requirement|constraint|equation))"
    r"|(?:does|would) ?n[o']t work)(?!.{0,200}\bbut\b)"
)
# All but the last are narrow, since a mistake would revive a draft or discard an answer.
_REMARKS = {
    Remark.DISMISSES: rf"^(?-i:{_IS_FAULTY})",
    Remark.RECALLS: (
        rf"{_OPENER}(?:{_EARLIER} (?:stands|is correct)|i(?:'ll| will)? stick with {_EARLIER})\W*+$"
    ),
    Remark.DESPAIRS: (
        rf"{_OPENER}(?:no (?:valid |such )?{_ANSWER} (?:exists|is possible)"
        rf"|there is no (?:valid )?{_ANSWER}|the (?:task|problem|puzzle) is impossible"
        r"|the (?:requirements|constraints) are (?:contradictory|inconsistent|unsatisfiable)"
        r"(?: and the \w+ is impossible)?)\W*+$"
    ),
    Remark.APPROVES: rf"{_OPENER}(?:this|that) (?:one )?(?:works|is valid)\W*+$",
    Remark.REJECTS: rf"{_OPENER}(?:this|that) (?:one )?{_IS_FAULTY}",
    Remark.AMENDS: (
        r"\b(?:correct(?:ion|ed)|should (?:be|read)|i meant|typo|(?:un)?chang(?:e|ed|ing)|replace"
        r"|keep|updated?)\b"
    ),
}
_REMARK_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _REMARKS.items()]
_OPTION = r"(?:option|candidate|attempt|alternative|choice|design|solution) #?"
_LABEL = re.compile(rf"\W*+{_OPTION}([a-z]|\d) *+(?:[:.(—–-]|$)", re.I)
_SO = r"(?:so|thus|therefore|hence),? "
_PICKS = (
    rf"(?:(?:the|my|our) )?(?:final |correct )?{_ANSWER}(?: is:?|:) "
    r"|(?:i|we)(?:'ll| will)? (?:go with|choose|pick|select|use|take) "
)
# A bare digit is no label, since "the answer is 1" may give a size.
_CHOICE = re.compile(
    rf"(?:^|[,;:—] ?)(?:(?:{_SO}(?:{_PICKS})?|{_PICKS})(?:{_OPTION}([a-z]|\d)|(?-i:([A-Z])))"
    rf"|(?:{_SO})?{_OPTION}([a-z]|\d) is"
    r" (?:correct|(?:the|my) (?:final |correct |right )?answer)"
    rf"|(?:{_SO})?only {_OPTION}([a-z]|\d)"
    r" (?:works|is (?:valid|correct)|(?:satisfies|meets) (?:all|every|both)[\w ]{0,40}+))"
    r"(?:[.! ]*+$|,? (?:because|since)\b)",
    re.I,
)
_RESTATES = re.compile(r"\b(?:should (?:be|read)|i meant):? \w++(?:: \w++ →|\(\w++\) =)", re.I)
_SUPPOSED = re.compile(
    r"\b(?:if|would|could|might|suppose|cannot|can't|fails?|failed|violates?|breaks?|ruled out"
    r"|(?:is|are) (?:excluded|forbidden|rejected|invalid)"
    r"|instead of|rather than|(?:does|did|will|is) ?n[o']t (?:work|do|enough|allowed))\b"
    r"|\bnot \w+ ?=|\?"
)


def cue_in(sentence: str) -> Cue:
    """
    >>> cue_in("Here is my final answer:").name, cue_in("Let me verify the final answer.").name
    ('FINAL', 'CHECK')
    """
    sentence = _ORNAMENT.sub("", sentence.lower())
    for cue, pattern in _PATTERNS if _ANY_CUE.search(sentence) else ():
        if found := pattern.search(sentence):
            gives_up = cue is Cue.FINAL and _SURRENDER.match(sentence, found.end())
            return Cue.SURRENDER if gives_up else cue
    return Cue.PROSE


def remark_in(sentence: str) -> Remark | None:
    """
    >>> remark_in("fails the first rule.").name, remark_in("This fails the first rule.").name
    ('DISMISSES', 'REJECTS')
    """
    return next((kind for kind, pattern in _REMARK_PATTERNS if pattern.search(sentence)), None)


def label_in(sentence: str) -> str | None:
    """
    >>> label_in("Option B (smaller):"), label_in("Option B is smaller.")
    ('b', None)
    """
    return found[1].lower() if (found := _LABEL.match(sentence)) else None


def choice_in(sentence: str) -> str | None:
    """
    >>> choice_in("Option B fails, so A."), choice_in("If size matters, I choose option A.")
    ('a', None)
    """
    found = _CHOICE.search(sentence)
    if not found or re.search(r"\b(?:if|unless|otherwise|without|ignoring)\b", sentence, re.I):
        return None
    return next(filter(None, found.groups())).lower()


def surrenders(sentence: str) -> bool:
    return bool(_SURRENDER.match(sentence.lower()))


def restates(sentence: str) -> bool:
    """As in "Oops, that should be f: n1 → r"."""
    return cue_in(sentence) is Cue.REVISION and bool(_RESTATES.search(sentence))


def only_supposes(sentence: str) -> bool:
    return bool(_SUPPOSED.search(sentence.lower()))
