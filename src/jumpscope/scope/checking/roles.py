"""What a phrase does in its statement. Only a hypothesis pins the claim."""

from collections.abc import Callable
from typing import Literal

from jumpscope.scope.checking import cues
from jumpscope.scope.checking.clauses import LOOK_AHEAD, Clauses, Place

Role = Literal[
    "hypothesis",
    "negated",
    "comparison",
    "example",
    "alternative",
    "conclusion",
    "remark",
    "other object",
    "in passing",
]
# Whether a stretch of plain text names something wider than the pin.
IsWider = Callable[[str], bool]

ATTACHED = 60  # characters from a noun to the last words that can still qualify it
BARE_WORDS = 5  # before a phrase that stands with no verb, as in "(both over a field)"


def role_of(place: Place, clauses: Clauses, is_wider: IsWider) -> Role:
    if _is_negated(place):
        return "negated"
    if _is_comparison(place, clauses, is_wider):
        return "comparison"
    if _is_example(place, clauses):
        return "example"
    if _is_alternative(place, is_wider):
        return "alternative"
    if cues.ASSUMPTIONS.search(place.clause.heading) and not place.dependent:
        return "hypothesis"
    if cues.COMMENTARY.search(place.clause.heading) and clauses.first_assertion < len(clauses.all):
        return "remark"
    if _is_conclusion(place):
        return "conclusion"
    if _is_remark(place, clauses) or _is_outgrown(place, clauses, is_wider):
        return "remark"
    return "hypothesis"


def narrows(place: Place, distance: int) -> bool:
    """Is the phrase plainly a hypothesis, though a wider one ends `distance` characters before?

    Once a text has chosen the general setting, a mere mention of the special one is not enough.
    """
    if cues.RIDER.search(place.before):
        return False
    if cues.SUPPOSES.search(place.near) or cues.STANDING.search(place.before + place.after):
        return True
    if cues.VERB.search(place.words) or cues.ASSUMPTIONS.search(place.clause.heading):
        return True
    if cues.SHARPENS.search(place.near):
        return True
    if place.aside:
        return bool(cues.MODIFIER.match(place.before + place.words)) or not place.after
    between = place.before[-distance:] if distance > 0 else ""
    attached = distance <= min(len(place.before), ATTACHED) and not cues.VERB.search(between)
    leads = len(place.near.split()) <= 2 and cues.MODIFIER.match(place.near + place.words)
    in_position = attached or leads or place.clause.sets_up or cues.PREDICATE.search(place.near)
    is_linked = cues.MODIFIER.match(place.words) or cues.LINK.search(place.before[-60:])
    return bool(in_position and is_linked)


def subject_of(place: Place) -> str | None:
    """The symbol in `a field K`, `K is a field` or `with K a field`."""
    if cues.MODIFIER.match(place.words):
        return None
    article = cues.ARTICLE.match(place.words)
    before = place.before[-60:] + (article[0] if article else "")
    found = cues.SUBJECT_AFTER.match(place.after) or cues.SUBJECT_BEFORE.search(before)
    return found[1] if found else None


def _is_negated(place: Place) -> bool:
    if cues.NOT_NEEDED.match(place.after):
        return True
    if cues.NO.match(place.near) and cues.IS_NEEDED.match(place.after):
        return True
    if not cues.NEGATED.search(place.before) or cues.DENIED_TWICE.search(place.near):
        return False
    # "This fails without the hypothesis that R is a field" affirms the hypothesis.
    sentence = place.before + place.after
    return not (cues.WITHOUT.search(place.before) and cues.FAILS_WITHOUT.search(sentence))


def _is_comparison(place: Place, clauses: Clauses, is_wider: IsWider) -> bool:
    if (swap := cues.BECOMES.match(place.after)) and is_wider(place.after[swap.end() :]):
        return True
    if cues.COMPARED.search(place.before) or cues.CARRIES_OVER.match(place.after):
        return True
    if clauses.first_assertion == len(clauses.all):
        return False  # no other clause could be the statement
    about_the_rewrite = cues.ABOUT_THE_REWRITE.search(place.before + place.after)
    return bool(about_the_rewrite) and not cues.SUPPOSES.search(place.near)


def _is_example(place: Place, clauses: Clauses) -> bool:
    if cues.IS_AN_EXAMPLE.match(place.after):
        return True
    cue = cues.EXAMPLE.search(place.before)
    # "For example, in Set every epimorphism splits" is the whole statement if nothing precedes it.
    return bool(cue and (cue.start() or place.dependent or clauses.first_assertion < place.index))


def _is_alternative(place: Place, is_wider: IsWider) -> bool:
    following = cues.OR_AFTER.match(place.after)
    if following and is_wider(" ".join(place.after[following.end() :].split()[:8])):
        return True
    preceding = cues.OR_BEFORE.search(place.before[-30:])
    return bool(preceding) and is_wider(" ".join((place.outer + place.before).split()[-7:]))


def _is_conclusion(place: Place) -> bool:
    verb = cues.PREDICATE.search(place.near[-70:])
    if not verb and not cues.VERB.search(place.words):
        return bool(cues.IS_A_NEW_OBJECT.search(place.before))
    ends_the_claim = not (place.after or place.aside or cues.SUPPOSES.search(place.near))
    if verb and ends_the_claim and cues.CONSEQUENT.match(place.before):
        return True
    if verb and place.dependent and cues.CRITERION.match(place.after):
        return True
    if place.aside or cues.RELATIVE.search(place.near[-50:]):
        return False
    concluded = max((cue.end() for cue in cues.CONCLUDES.finditer(place.before)), default=None)
    if concluded is not None:
        since = place.before[concluded:]
        return not (cues.SUPPOSES if verb else cues.HYPOTHESIS).search(since)
    if cues.SUPPOSES.search(place.near) or place.clause.sets_up:
        return False
    if not verb and cues.HYPOTHESIS.search(place.near):
        return False
    if cues.EQUIVALENT_TO.match(place.after):
        return True
    if not verb:  # a formula: it is the claim of "For every z, z∈ℝ"
        opening = cues.FRONTED.match(place.before)
        return bool(opening) and not place.after and not cues.VERB.search(place.before)
    if cues.STANDING.search(place.before) or cues.HOLDS.search(place.before):
        return False
    if cues.SUPPOSES.search(place.clause.words[:12]):
        return False
    return not cues.NAMED_SUBJECT.search(place.before)


def _is_remark(place: Place, clauses: Clauses) -> bool:
    """Is the phrase in a clause of its own about a special case, added to a general claim?"""
    sentence = place.before + place.after
    special = cues.SPECIAL_CASE.search(sentence)
    follows_claim = clauses.first_claim < place.index
    if follows_claim and cues.QUANTIFIED.match(place.clause.words):
        follows_claim = not cues.DEFINES_A_WORD.match(clauses.all[clauses.first_claim].words)
    if not (follows_claim or place.dependent):
        return bool(special) and clauses.first_assertion < place.index
    if place.aside and not any(clause.words for clause in clauses.all[:LOOK_AHEAD]):
        return False  # the whole statement is in brackets
    if not (follows_claim or place.aside or place.clause.words.startswith("which")):
        return False
    return bool(special) or not _declares(place)


def _declares(place: Place) -> bool:
    """Does a clause that trails the claim still say what the claim assumes?"""
    own_verb = cues.PREDICATE.search(place.before)
    rest = place.before[: own_verb.start()] if own_verb else place.before
    if cues.CONDITIONAL.search(place.before) and cues.VERB.search(place.after):
        return False
    if cues.ADDITIONAL.search(place.before) and not place.aside:
        return False
    if cues.STANDING.search(place.before) or cues.HOLDS.search(place.before):
        return True
    if place.clause.sets_up and not place.aside:
        return True
    if cues.GLOSS.match(place.after):
        return False
    if cues.STANDING.search(place.after):
        return True
    if cues.VERB.search(rest):
        return False
    if own_verb:
        return not cues.ANAPHOR.search(rest) or place.dependent
    is_bare = len(rest.rpartition(", ")[2].split()) <= BARE_WORDS and not cues.ANAPHOR.search(rest)
    return is_bare and not _goes_on(place)


def _goes_on(place: Place) -> bool:
    """Does a claim follow the phrase? One that is itself a formula may lead a list of others."""
    return bool(cues.VERB.search(place.after)) and (bool(place.before) or "=" not in place.words)


def _is_outgrown(place: Place, clauses: Clauses, is_wider: IsWider) -> bool:
    """Is the phrase in a preamble on the special case, which the real claim then leaves behind?"""
    if place.clause.sets_up or cues.SUPPOSES.search(place.near):
        return False
    familiar = cues.SPECIAL_CASE.search(place.clause.words)
    for clause in clauses.all[place.index + 1 : place.index + 1 + LOOK_AHEAD]:
        words = clause.words
        if cues.DENIES.search(words) or clause.heading != place.clause.heading:
            continue
        if (familiar or cues.WIDENS.search(words)) and is_wider(words.partition(", as ")[0]):
            return True
        fronted = cues.FRONTED.match(words)
        if fronted and place.clause.asserts and not cues.ANAPHOR.search(words):
            return is_wider(fronted[0]) and not cues.FOR_ONE_OBJECT.fullmatch(fronted[0])
    return False
