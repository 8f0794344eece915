"""Offline checks of a rewrite: does it state the hypothesis that its source's vocabulary implied?

notation → clauses → roles → model is the path of one text, and `reading` leads it along;
`lexicon` brings in the pair's file.
"""

from jumpscope.scope.checking.documents import Comparison, check_documents
from jumpscope.scope.checking.inference import is_translated, vocabulary_weights
from jumpscope.scope.checking.pairs import Verdict, check, check_file
from jumpscope.scope.checking.reading import Reading, read_pin

__all__ = [
    "Comparison",
    "Reading",
    "Verdict",
    "check",
    "check_documents",
    "check_file",
    "is_translated",
    "read_pin",
    "vocabulary_weights",
]
