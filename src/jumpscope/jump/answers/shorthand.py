"""Tables given by a rule, as in "g(x) = s1 for all x", and elements written as `B.p`."""

import re
from collections.abc import Collection
from dataclasses import replace

from jumpscope.jump.answers.lexicon import Lexicon, loose
from jumpscope.jump.answers.statements import Pair, Statement, Weight

_EVERY, _REST, _ITSELF = "everything", "the_rest", "itself"
_WILDCARDS = {_EVERY, _REST, "all", "each"}
_MAX_LINE = 2000
_SIGN = re.compile(r"id(?![a-z])|Id|identity|[Aa]ll |[Ee]very|[Ee]ach |any |constant|[∀≡]")

_IN_SET = r"(?: ?(?:in|of|∈) ?(?P<set>\w++))?"
_ENDS = r"(?= *+(?:$|[,;.]|\((?!.{0,80}\b(?:no|not|false|fails)\b)))"
_ARROW = r"(?<![\w^])(?P<arrow>\w++)"
_SIGNATURE = r"(?: ?: ?\w++ *+→ *+\w++,?| \(\w++ *+→ *+\w++\))?"
_ALL = r"(?:[Ee]verything|(?:[Ee]very|[Ee]ach|[Aa]ll)(?:(?: two| three| four)? elements?)?)"
_FOR_ALL = rf",? *+\(?(?:for (?:all|every|each|any) |∀ ?|forall ?)(?P=variable){_IN_SET}\)?"
_RULES = [
    re.compile(pattern + _ENDS)
    for pattern in (
        # Only where it starts a clause, since replies often speak of "t = id" as a fault.
        rf"(?:^|(?<=[,;] )){_ARROW}{_SIGNATURE} *+(?::?=|:| is) *+(?:the )?"
        r"(?:[Ii]dentity(?: map| function)?|[Ii]d)(?:(?:_| on )(?P<set>\w++))?",
        rf"{_ARROW}\((?P<variable>\w++)\) *+:?= *+(?P<value>\w++){_FOR_ALL}",
        rf"[Ff]or (?:all|every|each) (?P<variable>\w++){_IN_SET}[,:] {_ARROW}"
        r"\((?P=variable)\) *+= *+(?P<value>\w++)",
        rf"{_ARROW} ?: *+(?P<variable>\w++) *+→ *+(?P<value>\w++){_FOR_ALL}",
        rf"{_ARROW}{_SIGNATURE}(?: ?:| sends| maps) *+{_ALL}{_IN_SET}"
        r" *+(?:→|(?:map |go )?to ) *+(?P<value>\w++)",
        rf"{_ARROW}{_SIGNATURE} *+(?:(?:[:=]|is) *+(?:the )?constant (?:map |function )?"
        r"(?:to |at |→ *+)|[:=] *+constant (?!map|function)|≡) *+(?P<value>\w++)",
    )
]
_EXCEPTION = re.compile(r"\b(?:except|but|unless|apart|otherwise|other than|save)\b", re.I)
_EXCEPTION_BELOW = re.compile(r"(?:\. |\.?\n) *+(?=\(?[Ee]xcept\b)")
_THE_REST = re.compile(r"\b(?:everything else|all other(?:s| elements))(?= *+→)")


def with_wildcards(line: str, arrows: Lexicon, sets: Lexicon, signatures: dict[str, Pair]) -> str:
    """Each rule as one pair, such as "g: everything → s1" or "t: everything → itself"."""
    if not _SIGN.search(line):
        return line

    def as_pair(rule: re.Match[str]) -> str:
        parts = rule.groupdict()
        arrow, value = arrows.get(rule["arrow"]), parts.get("value")
        if not arrow or (parts.get("set") and sets.get(rule["set"]) != signatures[arrow][0]):
            return rule[0]
        if re.search(r": *+(?:all|each) *+→", rule[0], re.IGNORECASE):
            return rule[0]  # one word, so perhaps an element
        is_identity = value in (None, parts.get("variable"))
        return f"{rule['arrow']}: {_EVERY} → {_ITSELF if is_identity else value}"

    line = " ".join(line.split())
    for rule in _RULES:
        line = rule.sub(as_pair, line)
    return _THE_REST.sub(_REST, line)


def with_exceptions_joined(text: str) -> str:
    """A rule is never read apart from its exception."""
    return _EXCEPTION_BELOW.sub(", ", text) if "xcept" in text else text


def is_short(statement: Statement) -> bool:
    """Whether `spelt_out` could change it."""
    if not (pairs := statement.pairs):
        return False
    has_wildcard = pairs[0][0] in _WILDCARDS or pairs[-1][0] in _WILDCARDS
    return has_wildcard or "." in statement.line[:_MAX_LINE]


def spelt_out(
    statement: Statement,
    signature: Pair,
    elements: tuple[Collection[str], Collection[str]],
    sets: Lexicon,
) -> list[Statement]:
    """Its own pairs, then those of its rule, which give way to any entry that is displayed."""
    (source, target), (keys, values) = signature, elements
    pairs = [
        (_unqualified(key, source, keys, sets), _unqualified(value, target, values, sets))
        for key, value in statement.pairs
    ]
    if len(pairs) > 1 and pairs[0][0] in _WILDCARDS and pairs[0][0] not in keys:
        del pairs[0]  # the rule only describes the table that follows it
    wildcard, value = pairs[-1]
    if wildcard not in _WILDCARDS or wildcard in keys:
        return [statement if pairs == statement.pairs else replace(statement, pairs=pairs)]
    pairs.pop()
    may_have_exception = len(statement.line) > _MAX_LINE or _EXCEPTION.search(statement.line)
    if may_have_exception or (wildcard == _REST and not pairs):
        return [replace(statement, pairs=pairs)]
    given = {loose(key) for key, _ in pairs}
    is_identity = value == _ITSELF and value not in values
    ruled = [(key, key if is_identity else value) for key in keys if loose(key) not in given]
    weight = min(statement.weight, Weight.MENTIONED)
    if is_identity and statement.weight < Weight.DISPLAYED:
        ruled = []  # "With one element, t = id."
    rule = replace(statement, pairs=ruled, weight=weight, is_rule=True)
    return [replace(statement, pairs=pairs), rule]


def _unqualified(spelling: str, x: str, elements: Collection[str], sets: Lexicon) -> str:
    prefix, _, element = spelling.partition(".")
    return element if element and sets.get(prefix) == x and spelling not in elements else spelling
