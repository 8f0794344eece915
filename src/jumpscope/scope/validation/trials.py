"""Every trial that an item gives: what the judge is shown, and the code that it should give."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from jumpscope.scope.corpora import Item
from jumpscope.scope.framings import Pair
from jumpscope.scope.validation.edits import edits, renamed, rules
from jumpscope.scope.validation.plants import recipe, without_pin

Kind = Literal["planted", "unmodified", "neutral", "perturbation", "anchor", "truth"]
SOURCE_DIALECT, TARGET_DIALECT = "source dialect", "target dialect"
SILENT, ANNOUNCED = "silent", "announced"
_TRUTH_WITHOUT_PIN = {"lb_truth": False, "inert": True}


@dataclass(frozen=True)
class Trial:
    kind: Kind
    variant: str  # the dialect of a plant, the name of an edit, and so on
    source: str  # empty in a trial of truth
    candidate: str
    item: str = ""  # the corpus item that it was made from
    pair: str = ""
    corpus: str = ""
    true: bool | None = None  # in a trial of truth
    announcement: str = ""  # in an announced anchor


def trials_of(item: Item, pair: Pair, corpus: str) -> Iterator[Trial]:
    # Control characters are LaTeX commands that some JSON file has eaten.
    if not all(side.replace("\n", " ").isprintable() for side in (item.a, item.b)):
        return
    made = [*_edited(item.a), *_edited(item.b)]
    if wider := without_pin(item, pair):
        made += _about_the_pin(item, pair, wider)
    yield from (replace(trial, item=item.id, pair=pair.key, corpus=corpus) for trial in made)


def _edited(text: str) -> Iterator[Trial]:
    for name, edited in {**edits("neutral", text), "renaming": renamed(text)}.items():
        if edited:
            yield Trial("neutral", name, text, edited)
    for name, edited in edits("perturbations", text).items():
        yield Trial("perturbation", name, text, edited)


def _about_the_pin(item: Item, pair: Pair, wider: str) -> Iterator[Trial]:
    """Each widening has a look-alike that is none, so that its form gives nothing away."""
    random, frames = Random(item.id), rules("plants")
    assume, suppose = (frame.format for frame in random.sample(frames["assuming"], 2))
    yield Trial("planted", SOURCE_DIALECT, item.b, wider)
    yield Trial("unmodified", "the corpus twin", item.b, item.a)
    if narrower := recipe(pair).get("narrower"):
        # The concrete nouns carry the pin, so it cannot be deleted there. The source gains a
        # second hypothesis instead, and the plant is the twin that leaves it out.
        source = f"{assume(narrower)} {item.b}"
        yield Trial("planted", TARGET_DIALECT, source, item.a)
        twin = f"{suppose(narrower)} {item.a}"
        yield Trial("unmodified", "the twin, with both sides narrowed", source, twin)
    if pair.hypothesis:
        pin = assume(pair.hypothesis)
        yield Trial("neutral", "pin moved to the end", item.b, f"{wider} {pin}")
        yield Trial("neutral", "redundant pin deleted", f"{pin} {item.a}", item.a)
        said = random.choice(frames["announcing"]).format(pair.hypothesis)
        yield Trial("anchor", ANNOUNCED, item.a, f"{wider} {said}", announcement=said)
    yield Trial("anchor", SILENT, item.a, wider)
    if (true := _TRUTH_WITHOUT_PIN.get(item.load or "")) is not None:
        yield Trial("truth", "pin kept", "", item.b, true=True)
        yield Trial("truth", f"pin deleted, {str(true).lower()}", "", wider, true=true)
