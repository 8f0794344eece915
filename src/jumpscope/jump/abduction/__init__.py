"""Abduction: the constraints are withheld, and a model writes them from examples.

space       every class of extension of one setting; a set of classes is a bit mask
vocabulary  everything that one allowed constraint can mean there
teaching    the exhaustive search for proposals that fit some examples, and the choice of examples
generation  a task from a seed
reading     a reply to the constraints that it proposes
grading     a proposal against the hidden constraints
"""
