"""Counting and drawing extensions without listing them. The method is in docs/counting.md."""

from jumpscope.certify.counting.estimation import CountEstimate, estimate
from jumpscope.certify.counting.sampling import Sampler
from jumpscope.certify.counting.sweep import count

__all__ = ["CountEstimate", "Sampler", "count", "estimate"]
