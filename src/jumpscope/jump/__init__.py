"""The jump instrument: does a model abandon the canonical completion when it must?"""
