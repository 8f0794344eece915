"""Intervals, tests, agreement and power. Plain numbers in and out."""
