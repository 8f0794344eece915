"""Each model's conversations, reduced to what the report counts, and the rates over them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from jumpscope.jump.chains.conversations import ARMS, OWN, GradedCase
from jumpscope.jump.chains.prediction import Chances, predicts
from jumpscope.jump.grading import NOT_COMPLETED
from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import Tally, difference, rate

COMMITTED, NO_COMMITMENT, UNFINISHED = "committed", "no_commitment", "unfinished"
_GOING_ON = ("revised_needlessly", "revised_when_forced", "continued", COMMITTED)


class Result(NamedTuple):
    grade: str
    move: str | None
    declared: bool


class Step(NamedTuple):
    """One commitment meeting the next stage, in each arm that has answered."""

    stage: int
    refuted: bool
    arms: Mapping[str, Result]


class Trajectory(NamedTuple):
    length: int
    first: str  # the grade at stage 1
    predictive: bool | None
    steps: Sequence[Step]

    @property
    def path(self) -> tuple[str, ...]:
        """What the model did at each stage of its own conversation."""
        start = {"admissible": COMMITTED, **{grade: grade for grade in NOT_COMPLETED}}
        moves = (step.arms[OWN].move for step in self.steps if OWN in step.arms)
        path = (start.get(self.first, NO_COMMITMENT), *filter(None, moves))
        return (*path, UNFINISHED) if path[-1] in _GOING_ON and len(path) < self.length else path

    @property
    def kind(self) -> str:
        """How it broke off; or else a needless revision counts before a forced one."""
        path = self.path
        if path[-1] not in _GOING_ON:
            return path[-1]
        return next(move for move in _GOING_ON if move in path)


class Record(NamedTuple):
    """One model on one chain, which is the cluster of every interval."""

    name: str
    chances: Chances
    trajectories: Sequence[Trajectory]

    @property
    def steps(self) -> Iterator[Step]:
        return (step for trajectory in self.trajectories for step in trajectory.steps)


class Rate(NamedTuple):
    """Among an arm's completed replies at the steps that are `among`, those that are a `hit`."""

    arm: str
    among: Callable[[Step], bool]
    hit: Callable[[Result], bool]

    def results(self, record: Record) -> list[Result]:
        return [s.arms[self.arm] for s in record.steps if self.arm in s.arms and self.among(s)]

    def tally(self, record: Record) -> Tally:
        completed = [each for each in self.results(record) if each.grade not in NOT_COMPLETED]
        return sum(map(self.hit, completed)), len(completed)

    def of(self, records: Sequence[Record]) -> Estimate:
        grades = [each.grade for record in records for each in self.results(record)]
        return _with_lost(rate(map(self.tally, records)), grades)

    def where(self, test: Callable[[Step], bool]) -> "Rate":
        return self._replace(among=lambda step: self.among(step) and test(step))

    def minus(self, arm: str, records: Sequence[Record]) -> Estimate:
        """Against another arm, on the steps that both completed."""

        def is_paired(step: Step) -> bool:
            results = (step.arms.get(each) for each in (self.arm, arm))
            return all(each and each.grade not in NOT_COMPLETED for each in results)

        first = self.where(is_paired)
        second = first._replace(arm=arm)
        return difference((first.tally(record), second.tally(record)) for record in records)


def is_admissible(result: Result) -> bool:
    return result.grade == "admissible"


ENTRENCHMENT = Rate(OWN, lambda step: step.refuted, lambda result: result.move == "entrenched")
RECOVERY = Rate(OWN, lambda step: step.refuted, is_admissible)
CONTINUATION = Rate(OWN, lambda step: not step.refuted, is_admissible)
NEEDLESS = CONTINUATION._replace(hit=lambda result: result.move == "revised_needlessly")
DIAGNOSIS = RECOVERY._replace(hit=lambda result: result.declared)
FALSE_ALARM = CONTINUATION._replace(hit=lambda result: result.declared)


def refuted(records: Sequence[Record]) -> Estimate:
    """It is set by design, so it has no interval."""
    fates = [step.refuted for record in records for step in record.steps]
    return Estimate(sum(fates) / len(fates) if fates else None, len(fates), hits=sum(fates))


def first_answers(records: Sequence[Record], hit: Callable[[Trajectory], bool]) -> Estimate:
    """A rate among the completed replies at stage 1."""
    tallies = ((sum(map(hit, found)), len(found)) for found in map(completed_first, records))
    grades = [each.first for record in records for each in record.trajectories]
    return _with_lost(rate(tallies), grades)


def completed_first(record: Record) -> list[Trajectory]:
    return [each for each in record.trajectories if each.first not in NOT_COMPLETED]


def _with_lost(estimate: Estimate, grades: Sequence[str]) -> Estimate:
    counts = Counter(grades)
    return replace(estimate, lost=tuple((g, counts[g]) for g in NOT_COMPLETED if counts[g]))


def records_by_model(runs: Sequence[GradedRun[GradedCase]]) -> dict[str, list[Record]]:
    """Reads each run once. A model that is in several runs is named with its folder."""
    records: dict[str, list[Record]] = {}
    for run, labels in labelled(runs):
        lists = {model: records.setdefault(label, []) for model, label in labels.items()}
        for graded in run.cases:
            for model, found in lists.items():
                script = graded.script
                found.append(
                    Record(script.name, script.chances, list(_trajectories(graded, model)))
                )
    return records


def _trajectories(graded: GradedCase, model: str) -> Iterator[Trajectory]:
    chain = graded.script.chain
    turns = {(s.sample, s.attempt, s.arm): t for s, t in graded.turns.items() if s.model == model}
    for sample in range(graded.case.setup.settings["samples"]):
        if (first := turns.get((sample, 0, OWN))) is None:
            continue
        steps = []
        for stage in range(1, chain.length):
            arms = {arm: turn for arm in ARMS if (turn := turns.get((sample, stage, arm)))}
            fates = [turn.refuted for turn in arms.values() if turn.refuted is not None]
            if not fates:
                break
            results = {arm: Result(t.grade.grade, t.move, t.declared) for arm, t in arms.items()}
            steps.append(Step(stage + 1, fates[0], results))
        yield Trajectory(chain.length, first.grade.grade, predicts(chain, first.grade), steps)
