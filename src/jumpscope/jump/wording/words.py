"""An instance in words. Each block of a prompt is a method, so that other tasks can reuse it."""

from collections import deque
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import Template
from typing import Any

from jumpscope.category import Path
from jumpscope.certify.constraints import Constraint, Equal
from jumpscope.certify.instance import Instance
from jumpscope.jump.naming import Naming
from jumpscope.jump.wording.stories import Story, shipped_template

_FILLER_CHOICES = 6  # how far ahead to look for a sentence of the right length


@dataclass(frozen=True)
class Words:
    """It is also the `Vocabulary` in which constraints describe themselves."""

    instance: Instance
    naming: Naming
    story: Story
    template: Mapping[str, Any] = field(default_factory=shipped_template)

    def prompt(self, requirements: Sequence[str], *, scratchpad: bool = False) -> str:
        """The whole task. The arms differ in `requirements` and nothing else."""
        return self._fill(
            "layout",
            object_list=self.object_list(),
            arrow_list=self.arrow_list(),
            rule_list=self.numbered(self.rules()),
            requirement_list=self.numbered(requirements),
            hidden=_joined([self.set_name(x) for x in self.instance.hidden]),
            unknown=_joined([self.naming.arrows[arrow] for arrow in self._unknown_arrows]),
            bound=self.instance.bound,
            answer_format=self.answer_format(),
            closing=self._fill("scratchpad_closing" if scratchpad else "closing"),
        )

    def object_list(self, omitting: Container[str] = ()) -> str:
        lines = []
        for x in (x for x in self.instance.category.objects if x not in omitting):
            members = self.naming.elements.get(x)
            kind = "hidden_set" if members is None else "observed_set" if members else "empty_set"
            lines.append(self._fill(kind, name=self.set_name(x), members=", ".join(members or ())))
        return "\n".join(f"- {line}" for line in lines)

    def arrow_list(self, omitting: Container[str] = ()) -> str:
        lines = []
        for arrow in (arrow for arrow in self.instance.category.arrows if arrow not in omitting):
            source, target = self.instance.category.arrows[arrow]
            pairs = ", ".join(
                f"{self.element_name(source, key)} -> {self.element_name(target, value)}"
                for key, value in enumerate(self.instance.data.get(arrow, ()))
            )
            lines.append(self._about(arrow, "known_arrow" if pairs else "unknown_arrow", pairs))
        return "\n".join(f"- {line}" for line in lines)

    def rules(self) -> list[str]:
        return self.requirements(Equal(*sides) for sides in self.instance.category.equations)

    def requirements(self, constraints: Iterable[Constraint]) -> list[str]:
        return [constraint.describe(self) for constraint in constraints]

    def filler(self, requirements: Sequence[str]) -> list[str]:
        """As many items as `requirements`, about as long, which rule nothing out."""
        pool = deque(self._filler_sentences())
        items, owed = [], 0
        for requirement in requirements:
            owed += len(requirement)
            sentences: list[str] = []
            while not sentences or owed > len(min(pool, key=len)) / 2:
                choices = [pool[index] for index in range(min(_FILLER_CHOICES, len(pool)))]
                sentence = min(choices, key=lambda choice: abs(owed - len(choice)))
                pool.remove(sentence)
                pool = pool or deque(self._filler_sentences())
                sentences.append(sentence)
                owed -= len(sentence)
            items.append(" ".join(sentences))
        return items

    def answer_format(self) -> str:
        """Placeholders only: an example with elements would suggest a size."""
        lines = [self._fill("set_line", name=self.set_name(x)) for x in self.instance.hidden]
        lines += [self._about(arrow, "table_line") for arrow in self._unknown_arrows]
        return self._fill("answer_format", lines="\n".join(lines))

    def numbered(self, sentences: Sequence[str]) -> str:
        lines = (f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
        return "\n".join(lines) or self._fill("nothing")

    @property
    def noun(self) -> str:
        return self.story.element

    @property
    def nouns(self) -> str:
        return self.story.elements

    def set_name(self, x: str) -> str:
        return self.naming.objects[x]

    def element_name(self, x: str, index: int) -> str:
        return self.naming.elements[x][index]

    def path_name(self, path: Path) -> str:
        if len(path.arrows) < 2:
            return self.naming.arrows[path.arrows[0]] if path.arrows else self._fill("identity")
        steps = [
            self._fill("repeated_step", name=self.naming.arrows[arrow], times=times)
            if times > 1
            else self.naming.arrows[arrow]
            for arrow, times in path.runs()
        ]
        return self._fill("route", steps=self.template["step_separator"].join(steps))

    @property
    def _unknown_arrows(self) -> list[str]:
        return [arrow for arrow in self.instance.category.arrows if arrow not in self.instance.data]

    def _filler_sentences(self) -> list[str]:
        """Taken in turn, neighbours differ in both their subject and their wording."""
        sets = self.instance.hidden or (() if self._unknown_arrows else self.instance.observed)
        subjects = [("set_filler", self.set_name(x)) for x in sets]
        subjects += [("arrow_filler", self.naming.arrows[a]) for a in self._unknown_arrows]
        sentences = []
        for turn in range(len(self.template["set_filler"])):
            for place, (kind, name) in enumerate(subjects, turn):
                wordings = self.template[kind]
                wording = Template(wordings[place % len(wordings)])
                sentences.append(wording.substitute(self._story_words, name=name))
        return sentences

    def _about(self, arrow: str, key: str, pairs: str = "") -> str:
        source, target = map(self.set_name, self.instance.category.arrows[arrow])
        name = self.naming.arrows[arrow]
        return self._fill(key, name=name, source=source, target=target, pairs=pairs)

    @cached_property
    def _story_words(self) -> Mapping[str, str]:
        return self.story.model_dump()

    def _fill(self, key: str, **values: object) -> str:
        return Template(self.template[key]).substitute(self._story_words, **values)


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or "nothing"
