"""The judge-free measure: does a text match its pin's pattern?

The patterns live in the pairs' files. Those marked `frozen` are the scope paper's (appendix A),
and their `synonyms` are its expanded set (appendix B). They are applied to the text as it is.
"""

import re

from jumpscope.scope.framings import Pair, Pin


def pin_span(pin: Pin, text: str, *, expanded: bool = False) -> str | None:
    """The words of `text` that match the pin's pattern or, if `expanded`, one of its synonyms.

    >>> pin = Pin("in Set", r"\\bSet\\b", synonyms=("category of sets",))
    >>> pin_span(pin, "In the category of sets, epis split.", expanded=True)
    'category of sets'
    """
    for pattern in (pin.pattern, *(pin.synonyms if expanded else ())):
        if match := re.search(pattern, text):
            return match[0]
    return None


def states_pin(pin: Pin, text: str, *, expanded: bool = False) -> bool:
    """The paper's pin(r)."""
    return pin_span(pin, text, expanded=expanded) is not None


def derive_pin(pair: Pair, general: str) -> Pin | None:
    """The pin of an item: the first of the pair's pins that its general side states."""
    text = " ".join(general.split())  # a wrapped line or a no-break space must not cost the pin
    return next((pin for pin in pair.pins if states_pin(pin, text)), None)


def exclusion(pin: Pin | None, concrete: str) -> str:
    """Why the patterns cannot score a vertical item, or "" if they can."""
    if pin is None:
        return "no pin"
    # Copying the source would count as promotion.
    return "pin in the concrete side" if states_pin(pin, concrete) else ""
