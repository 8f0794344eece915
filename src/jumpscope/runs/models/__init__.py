"""Whatever answers requests: hosted models, servers of one's own, and Python functions."""
