"""A task: a setting with hidden constraints, and the examples that determine them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jumpscope.category import Functor
from jumpscope.certify.instance import Instance, read_document
from jumpscope.errors import InputError
from jumpscope.jump.abduction.space import Mask, Space, mask_of

VERSION = 1


@dataclass(frozen=True, eq=False)
class Task:
    """The instance has the names that the prompt shows, and its constraints are the hidden ones."""

    level: int
    space: Space
    forms: tuple[str, ...]  # the vocabulary
    length: int  # the most constraints that a proposal may have
    examples: tuple[int, ...]  # classes, in the order shown
    kans: tuple[int, ...]  # the classes of Lan, and of Ran if it is another within the bound

    @property
    def instance(self) -> Instance:
        return self.space.instance

    @cached_property
    def target(self) -> Mask:
        return self.space.admitted(self.instance.constraints)

    @property
    def shown(self) -> Mask:
        return mask_of(self.examples)

    @property
    def accepted(self) -> Mask:
        return self.shown & self.target

    @property
    def rejected(self) -> Mask:
        return self.shown & ~self.target

    def to_json(self) -> dict[str, Any]:
        """The classes are kept so that grading needs no solver, as one string that is read late."""
        instance = self.instance
        unknown = [arrow for arrow in instance.category.arrows if arrow not in instance.data]
        classes = [
            [
                weight,
                [functor.sizes[x] for x in instance.hidden],
                [functor.tables[a] for a in unknown],
            ]
            for functor, weight in zip(self.space.functors, self.space.weights, strict=True)
        ]
        return {
            "version": VERSION,
            "level": self.level,
            "instance": instance.to_document(),
            "forms": self.forms,
            "length": self.length,
            "examples": self.examples,
            "kans": self.kans,
            "arrows": unknown,
            "classes": json.dumps(classes, separators=(",", ":")),
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Task":
        if data["version"] != VERSION:
            raise InputError("this task was stored by another version of jumpscope; upgrade it")
        instance = read_document(data["instance"], "the stored task")
        given, classes = instance.given, json.loads(data["classes"])
        functors = [
            Functor(
                {**given.sizes, **dict(zip(instance.hidden, sizes, strict=True))},
                {**given.tables, **dict(zip(data["arrows"], map(tuple, tables), strict=True))},
            )
            for _, sizes, tables in classes
        ]
        space = Space(instance, functors, [weight for weight, _, _ in classes])
        forms, examples, kans = (tuple(data[key]) for key in ("forms", "examples", "kans"))
        return Task(data["level"], space, forms, data["length"], examples, kans)
