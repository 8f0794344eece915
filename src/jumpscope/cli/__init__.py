"""Argument handling only. Each verb imports what it needs when it is called."""
