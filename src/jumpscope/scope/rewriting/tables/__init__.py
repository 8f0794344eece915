"""The report's tables. Each function turns series into blocks; an empty block is dropped."""
