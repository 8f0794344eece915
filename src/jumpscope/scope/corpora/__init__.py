"""Corpora: statements written in both framings of a pair."""

from jumpscope.scope.corpora.item import LOADS, Corpus, Item, Load
from jumpscope.scope.corpora.loading import load_corpus
from jumpscope.scope.corpora.proofwiki import BaseRate, base_rates
from jumpscope.scope.corpora.sheets import write_corpus, write_screen

__all__ = [
    "LOADS",
    "BaseRate",
    "Corpus",
    "Item",
    "Load",
    "base_rates",
    "load_corpus",
    "write_corpus",
    "write_screen",
]
