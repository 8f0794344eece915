"""Requests, providers, the store and the runner. Knows no mathematics."""
