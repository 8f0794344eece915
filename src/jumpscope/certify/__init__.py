"""Instance files, the constraint language, counting, solving and certificates."""
