"""The smallest experiment with two rounds: a model says something, and judges review it."""

from dataclasses import dataclass

from jumpscope.report.document import Report
from jumpscope.runs import store
from jumpscope.runs.experiment import Case, Experiment, Item, Plan
from jumpscope.runs.messages import Reply, Request, Sampling, Slot, user


def needs(case):
    ask = case.setup.materials["ask"]
    for model in case.setup.models:
        slot = Slot(model, "say")
        yield Request(slot, (user(f"{ask} {case.item.id}"),), Sampling(0.7, 100))
        if answer := case.answers.get(slot):
            for judge in case.setup.judges:
                review = (user(f"Review {answer.reply.text}"),)
                yield Request(Slot(judge, "review", about=model), review, Sampling(0, 100))


@dataclass
class Graded:
    case: Case

    def fields(self, slot):
        return {}

    def entries(self):
        return []


def report(runs):
    return Report(f"{sum(1 for run in runs for _ in run.cases)} items", [], [])


EXPERIMENT = Experiment(
    "echo", needs, Graded, report, {"parrot": lambda request, _: Reply(request.prompt)}
)


def lookup(_name):
    return EXPERIMENT


def plan(count=6, ask="Say"):
    def items():
        return (Item(str(number), {}) for number in range(count))

    return Plan(EXPERIMENT, {"item_count": count}, {"ask": ask}, items)


def stored(folder):
    with store.reading(folder) as run:
        return [answer for case in run.cases(run.setup()) for answer in case.answers.values()]
