"""Puzzles and answers as folders that `datasets` and pandas load, each with a data card."""

from jumpscope.adapters.data.contents import write_answer_dataset, write_puzzle_dataset

__all__ = ["write_answer_dataset", "write_puzzle_dataset"]
