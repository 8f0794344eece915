"""The messages of the three arms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from jumpscope.files import parse_toml, read_text
from jumpscope.jump.chains.chain import History
from jumpscope.jump.chains.scripts import Script
from jumpscope.jump.wording import Story, Words, shipped_template
from jumpscope.runs.messages import Message


@cache
def chain_template() -> Mapping[str, Any]:
    """The jump test's template, with the later messages added."""
    path = Path(__file__).with_name("template.toml")
    return {**shipped_template(), **parse_toml(read_text(path), path.name)}


@dataclass(frozen=True)
class Prompts:
    script: Script
    story: Story
    template: Mapping[str, Any]

    def whole(self, history: History = ()) -> str:
        """All the evidence of `history` as one task."""
        words = self._words(history)
        return words.prompt(words.requirements(words.instance.constraints))

    def stage(self, history: History) -> str:
        """What the last stage of `history` adds. No answer plays any part in the words."""
        words, earlier = self._words(history), self.script.chain.instance(history[:-1])
        nothing = self.template["nothing"]
        constraints = words.instance.constraints[len(earlier.constraints) :]
        return Template(self.template["stage"]).substitute(
            self.story.model_dump(),
            object_list=words.object_list(omitting=earlier.category.objects) or nothing,
            arrow_list=words.arrow_list(omitting=earlier.category.arrows) or nothing,
            rule_list=words.numbered(words.rules()[len(earlier.category.equations) :]),
            requirement_list=words.numbered(words.requirements(constraints)),
            bound=words.instance.bound,
            answer_format=words.answer_format(),
            closing=self.template["closing"],
        )

    def handover(self, conversation: Sequence[Message]) -> str:
        """A conversation that awaits its next answer, as the work of somebody else."""
        *texts, stage = (message["content"] for message in conversation)
        exchanges = (
            Template(self.template["exchange"]).substitute(prompt=prompt, reply=reply)
            for prompt, reply in zip(texts[::2], texts[1::2], strict=True)
        )
        handover = Template(self.template["handover"])
        return handover.substitute(exchanges="\n\n".join(exchanges), stage=stage)

    def _words(self, history: History) -> Words:
        instance = self.script.chain.instance(history)
        return Words(instance, self.script.names_in(instance), self.story, self.template)
