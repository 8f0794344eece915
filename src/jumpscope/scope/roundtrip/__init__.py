"""Chains of rewrites, each the source of the next: there and back, or on the spot."""
