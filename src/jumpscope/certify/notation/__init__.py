"""How instances are written: the fields of a file, and the syntax of paths."""
