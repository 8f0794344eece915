"""Answers as text. Reading takes four steps, one module each:

markup      Markdown and LaTeX to plain lines (with `grids` for tables of rows and columns)
scanning    lines to `statements` about sets and arrows, and `cues` such as "final answer"
            (with `shorthand` for tables that are given by a rule)
attempts    statements to drafts, and the choice of the final one
reading     the final one to a functor, or to the reason why it is none
"""

from jumpscope.jump.answers.reading import AnswerReader, Malformed, Reading
from jumpscope.jump.answers.writing import write_answer

__all__ = ["AnswerReader", "Malformed", "Reading", "write_answer"]
