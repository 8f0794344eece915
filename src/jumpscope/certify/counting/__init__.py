"""Counting and drawing extensions without listing them. The method is in docs/counting.md."""

from jumpscope.certify.counting.estimation import CountEstimate, estimate
from jumpscope.certify.counting.exact import count
from jumpscope.certify.counting.sampling import Sampler

__all__ = ["CountEstimate", "Sampler", "count", "estimate"]
