"""The task classes that the YAML files name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from statistics import fmean
from typing import Any, ClassVar

from datasets import Dataset
from lm_eval.api.task import ConfigurableTask
from lm_eval.models.openai_completions import LocalChatCompletion

from jumpscope.adapters.options import PLANS
from jumpscope.adapters.questions import (
    DIFFERENCES,
    NOT_COMPLETED,
    Marks,
    Question,
    figures,
    flattened,
    marked,
    questions,
    setup_of,
)
from jumpscope.errors import InputError
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.failures import CallFailed
from jumpscope.runs.models.wire import OPENAI, read_response
from jumpscope.stats.estimate import Estimate

# Left alone, the harness stops a reply at its first blank line, or after 256 tokens.
STOP = "<|endoftext|>"
SERVER_SEED = 1234  # the harness's own

Doc = dict[str, Any]


class _Task(ConfigurableTask):  # type: ignore[misc]
    """A document's result under each key is its item and marks, which `figures` aggregates."""

    experiment: str
    names: tuple[str, ...]
    directions: ClassVar[dict[str, bool]]

    def __init__(self, config: dict[str, Any]) -> None:
        options = config.get("metadata", {}).get(self.experiment) or {}
        if not isinstance(options, dict):
            raise InputError(f'metadata: "{self.experiment}" must map options to their values')
        plan = PLANS[self.experiment](options)
        self._setup = setup_of(plan.settings, plan.materials)
        self._docs = [each._asdict() for each in questions(plan)]
        own = {
            "test_split": "test",
            "output_type": "generate_until",
            "doc_to_text": "prompt",
            "doc_to_target": "arm",
            "num_fewshot": 0,
            "generation_kwargs": {"until": [STOP], "max_gen_toks": plan.settings["max_tokens"]},
            "metric_list": [],
        }
        super().__init__(config=own | {k: v for k, v in config.items() if k != "class"})

    def download(self, *_: Any, **__: Any) -> None:
        self.dataset = {"test": Dataset.from_list(self._docs)}

    def construct_requests(self, doc: Doc, ctx: Any, **options: Any) -> Any:
        request = super().construct_requests(doc, ctx, **options)
        sampling = request.arguments[1]  # a copy, with the user's --gen_kwargs in it
        sampling.setdefault("temperature", doc["temperature"])
        sampling.setdefault("do_sample", sampling["temperature"] > 0)
        model = getattr(options.get("chat_template"), "__self__", None)
        if isinstance(model, LocalChatCompletion):
            # Under the harness's one seed, a server would repeat one sample.
            sampling.setdefault("seed", SERVER_SEED + doc["sample"])
            if "parse_generations" not in vars(model):
                model.parse_generations = partial(_with_endings, model.parse_generations)
        return request

    def process_results(self, doc: Doc, results: Sequence[str]) -> dict[str, Any]:
        [text] = results
        reply = text.reply if isinstance(text, _Text) else Reply(text, None)
        if reply is None:
            return {"failed": 1.0}
        question = Question(**doc)
        fields, marks = marked(self.experiment, question.answered(self._setup, reply))
        result: dict[str, Any] = {"graded": fields, "failed": 0.0}
        result["ending_unknown"] = float(reply.finish_reason is None)
        for key, name in self._keys.items():
            parts = DIFFERENCES.get(name, (name,))
            result[key] = question.item, {part: marks[part] for part in parts}
        return result

    def aggregation(self) -> dict[str, Callable[[list[Any]], float | None]]:
        own = {key: partial(_figure, key) for key in self._keys}
        return {**own, "graded": len, "failed": fmean, "ending_unknown": fmean}

    def higher_is_better(self) -> dict[str, bool]:
        return self.directions

    @cached_property
    def _keys(self) -> dict[str, str]:
        """The figure behind each key of the results."""
        names = [*self.names, *NOT_COMPLETED]
        return {key: name for name in names for key in flattened({name: Estimate(None, 0)})}


class JumpTask(_Task):
    experiment = "jump"
    names = (
        *("accuracy", "accuracy_completed", "chance"),
        *("dc", "kd", "gap", "control", "control_completed"),
    )
    directions: ClassVar = {"accuracy": True, "control": True, "kd": False}


class ScopeTask(_Task):
    experiment = "scope"
    names = ("promotion", "retention", "dsi")
    directions: ClassVar = {"promotion": True}


def _figure(key: str, marks: list[tuple[str, Marks]]) -> float | None:
    return flattened(figures(marks))[key]


class _Text(str):
    """What the harness takes for plain text, with the whole reply, or None if the call failed."""

    reply: Reply | None = None


def _with_endings(parse: Callable[..., list[str | None]], outputs: Any, **options: Any) -> Any:
    """The harness drops finish reasons, so a truncated reply would pass for a wrong one."""
    texts = parse(outputs, **options)
    if len(texts) != 1:
        return texts
    text = _Text(texts[0] or "")
    with suppress(CallFailed):
        text.reply = read_response(OPENAI, 200, outputs)
    return [text]
