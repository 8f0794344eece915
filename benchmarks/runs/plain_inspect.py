"""The least that an Inspect task can do for this job: ready prompts, one grader, one mean."""

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import Score, Scorer, Target, accuracy, scorer
from inspect_ai.solver import TaskState

from jumpscope import reward


@scorer(metrics=[accuracy()])
def rewarded() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=reward(state.output.completion, target.text))

    return score


@task
def plain(rows: str) -> Task:
    return Task(json_dataset(rows, FieldSpec(input="prompt", target="key")), scorer=rewarded())
