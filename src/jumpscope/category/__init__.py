"""Finite categories and their functors to FinSet. Knows no puzzles."""
