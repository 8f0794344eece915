"""Checking a whole LaTeX or Markdown document against its rewrite."""

from jumpscope.scope.checking.documents.comparison import (
    Comparison,
    StatementVerdict,
    check_documents,
)

__all__ = ["Comparison", "StatementVerdict", "check_documents"]
