"""A task in words."""

from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from jumpscope.files import parse_toml, read_text
from jumpscope.jump.abduction.tasks import Task
from jumpscope.jump.answers import write_answer
from jumpscope.jump.naming import own_naming
from jumpscope.jump.wording import Story, Words, find_story, shipped_template


def shipped_materials() -> dict[str, Any]:
    """All the text of a prompt, as a run folder keeps it."""
    template = parse_toml(read_text(Path(__file__).with_name("template.toml")), "template.toml")
    words = {**shipped_template(), **template["words"]}
    return {**template, "words": words, "story": find_story("math").model_dump()}


def prompt(task: Task, materials: Mapping[str, Any] | None = None) -> str:
    """The text that a model is sent. Nothing in it marks Kan among the rejected examples."""
    text, instance = materials or shipped_materials(), task.instance
    words = Words(instance, own_naming(instance), Story(**text["story"]), text["words"])
    examples = [
        Template(text[verdict]).substitute(
            number=number, tables=write_answer(instance, task.space.functors[index])
        )
        for verdict, mask in (("accepted", task.accepted), ("rejected", task.rejected))
        for number, index in enumerate((i for i in task.examples if mask >> i & 1), 1)
    ]
    allowance = Template(text["one" if task.length == 1 else "several"])
    return Template(text["layout"]).substitute(
        object_list=words.object_list(),
        arrow_list=words.arrow_list(),
        rule_list=words.numbered([str(equation) for equation in instance.category.equations]),
        bound=instance.bound,
        examples="\n\n".join(examples),
        allowance=allowance.substitute(length=task.length),
        form_list="\n".join(f"- {text['forms'][form]}" for form in (*task.forms, "not")),
    )
