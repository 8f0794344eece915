"""Corpora: statements written in both framings of a pair."""

from jumpscope.scope.corpora.item import LOADS, Corpus, Item, Load
from jumpscope.scope.corpora.loading import load_corpus

__all__ = ["LOADS", "Corpus", "Item", "Load", "load_corpus"]
