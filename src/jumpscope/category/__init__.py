"""Finite categories, functors to finite sets, Kan extensions and isomorphism."""

from jumpscope.category.functor import Functor, Table, broken_equation
from jumpscope.category.presentation import Arrow, Category, Equation, Path

__all__ = ["Arrow", "Category", "Equation", "Functor", "Path", "Table", "broken_equation"]
