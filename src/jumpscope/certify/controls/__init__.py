"""Matched controls: the same instance, under constraints that single out a Kan extension."""

from jumpscope.certify.controls.matching import Control, matched_control, matched_controls, mirrored

__all__ = ["Control", "matched_control", "matched_controls", "mirrored"]
