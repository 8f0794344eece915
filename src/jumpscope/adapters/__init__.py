"""Other harnesses, over the same prompts and graders. Each needs its own extra."""
