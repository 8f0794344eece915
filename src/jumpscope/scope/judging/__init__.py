"""Blind judging of any source and candidate: truth (T), scope and entailment (SE), error types
(X), and whether two statements say the same (PP)."""
