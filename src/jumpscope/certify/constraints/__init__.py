"""The constraint language. Each kind is one class: its notation, check, encoding and wording."""

from jumpscope.certify.constraints.base import (
    OPERATORS,
    Comparison,
    Constraint,
    Element,
    Tables,
    Vocabulary,
)
from jumpscope.certify.constraints.counts import Agree, Fiber, Fixed, Image, Size
from jumpscope.certify.constraints.language import Not
from jumpscope.certify.constraints.limits import (
    Coequalizer,
    Coproduct,
    Equalizer,
    Product,
    Pullback,
)
from jumpscope.certify.constraints.maps import Constant, Equal, Injective, Probe, Surjective

__all__ = [
    "OPERATORS",
    "Agree",
    "Coequalizer",
    "Comparison",
    "Constant",
    "Constraint",
    "Coproduct",
    "Element",
    "Equal",
    "Equalizer",
    "Fiber",
    "Fixed",
    "Image",
    "Injective",
    "Not",
    "Probe",
    "Product",
    "Pullback",
    "Size",
    "Surjective",
    "Tables",
    "Vocabulary",
]
