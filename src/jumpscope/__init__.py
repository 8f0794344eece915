"""Measure two structural failures of language models in mathematics: the jump and scope."""
