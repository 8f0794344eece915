"""Prompts: one template, a cover story's words, and the names of one puzzle."""

from jumpscope.jump.wording.stories import (
    DEFAULT_STORY,
    Story,
    find_story,
    register_story,
    shipped_template,
)
from jumpscope.jump.wording.words import Words

__all__ = ["DEFAULT_STORY", "Story", "Words", "find_story", "register_story", "shipped_template"]
