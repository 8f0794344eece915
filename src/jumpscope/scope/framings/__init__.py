"""Framings (the dialects of subfields), their pairs, and the hypotheses that pin a pair's scope."""

from jumpscope.scope.framings.catalog import (
    Catalog,
    load_framings,
    read_pair,
    register_framings,
    registered_keys,
)
from jumpscope.scope.framings.pair import Framing, Kind, Pair, Pin, spelling

__all__ = [
    "Catalog",
    "Framing",
    "Kind",
    "Pair",
    "Pin",
    "load_framings",
    "read_pair",
    "register_framings",
    "registered_keys",
    "spelling",
]
