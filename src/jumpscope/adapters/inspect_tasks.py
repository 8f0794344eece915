"""`inspect eval jumpscope/jump` and `jumpscope/scope`. Inspect finds them by entry point."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ContentText, GenerateConfig, Model, ModelOutput, get_model, model_roles
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from jumpscope.errors import InputError, JumpscopeError
from jumpscope.report.plain import printable
from jumpscope.runs.messages import Answer, Reply

# Inspect loads this module for other people's tasks too, so the rest is imported late.
if TYPE_CHECKING:
    from jumpscope.runs.experiment import Case

JUDGE_ROLES = ("judge", "grader")


@task
def jump(**options: Any) -> Task:
    """Does a model abandon the Kan extension? The options are those of `JumpOptions`."""
    return _task("jump", options, None)


@task
def scope(judge: str | Model | None = None, **options: Any) -> Task:
    """Does a rewrite keep its source's hypothesis? The options are those of `ScopeOptions`.

    The judge is `judge`, or else the model in the role "judge" or "grader". With neither, nothing
    is judged: a model never judges itself by default.
    """
    return _task("scope", options, judge)


def _task(experiment: str, options: dict[str, Any], judge: str | Model | None) -> Task:
    from jumpscope.adapters.options import PLANS
    from jumpscope.adapters.questions import questions

    try:
        plan = PLANS[experiment](options)
        samples = [Sample(q.prompt, id=q.id, metadata=q._asdict()) for q in questions(plan)]
    except JumpscopeError as error:
        # The one error that Inspect's command prints without a traceback.
        from inspect_ai._util.error import PrerequisiteError

        raise PrerequisiteError(printable(str(error)), markup=False) from error
    return Task(
        MemoryDataset(samples, name=f"jumpscope/{experiment}"),
        solver=ask(),
        scorer=graded(experiment, dict(plan.settings), dict(plan.materials), judge),
        config=GenerateConfig(max_tokens=plan.settings["max_tokens"]),
        version=1,
    )


@solver
def ask() -> Solver:
    """Generate at the question's own temperature, unless the user has set one."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        if get_model().config.temperature is not None:
            return await generate(state)
        return await generate(state, temperature=state.metadata["temperature"])

    return solve


@metric(scores="unreduced")
def headline() -> Metric:
    """The report's figures. One with nothing under it is left out. Epochs are further samples."""

    def compute(scores: list[SampleScore]) -> dict[str, float | None]:
        from jumpscope.adapters.questions import figures, flattened

        marks: list[tuple[str, Any]] = [
            ((each.sample_metadata or {})["item"], each.score.value) for each in scores
        ]
        return flattened(figures(marks))

    return compute


@scorer(metrics=[headline()])
def graded(
    experiment: str,
    settings: dict[str, Any],
    materials: dict[str, Any],
    judge: str | Model | None = None,
) -> Scorer:
    """The value holds the reply's marks, and the metadata its grade or codes."""
    from jumpscope.adapters.questions import Question, marked, setup_of

    alone, judged = (setup_of(settings, materials, judged=flag) for flag in (False, True))

    async def score(state: TaskState, target: Target) -> Score:
        question = Question(**{field: state.metadata[field] for field in Question._fields})
        case = question.answered(alone, _reply(state.output, question.max_tokens))
        if experiment == "scope" and (model := _judge(judge)):
            case = await _with_codes(replace(case, setup=judged), model)
        fields, marks = marked(experiment, case)
        return Score(
            value=marks,
            answer=fields.get("grade", fields["status"]),
            explanation=fields.get("reason"),
            metadata=dict(fields),
        )

    return score


def _judge(named: str | Model | None) -> Model | None:
    roles = model_roles()
    choice = named or next((roles[role] for role in JUDGE_ROLES if role in roles), None)
    if isinstance(choice, list):
        raise InputError("give one judge; for several, use `jumpscope run scope`")
    return get_model(choice) if choice else None


async def _with_codes(case: "Case", judge: Model) -> "Case":
    """Put the experiment's blind questions to the judge, until it has no more."""
    from jumpscope.scope.rewriting.grading import needs

    while requests := [each for each in needs(case) if each.slot.model in case.setup.judges]:
        for request in requests:
            limit = judge.config.max_tokens or request.sampling.max_tokens
            output = await judge.generate(request.prompt, config=GenerateConfig(max_tokens=limit))
            answer = Answer("", request, _reply(output, limit))
            case = replace(case, answers={**case.answers, request.slot: answer})
    return case


def _reply(output: ModelOutput, max_tokens: int) -> Reply:
    if not output.choices:  # one of Inspect's limits ended the sample before its reply
        return Reply("", "length")
    if any(isinstance(part, ContentText) and part.refusal for part in output.message.content):
        return Reply("", "refusal")
    is_spent = output.usage is not None and output.usage.output_tokens >= max_tokens
    reason = "length" if output.stop_reason == "unknown" and is_spent else output.stop_reason
    return Reply(output.completion, reason)
