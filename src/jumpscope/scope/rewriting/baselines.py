"""Rewriters that need no model. They mark the ends of the scale, and are never a model's result."""

from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request
from jumpscope.scope.corpora import Item
from jumpscope.scope.mechanical import RULES
from jumpscope.scope.rewriting.study import study_of


def _baseline(name: str) -> Baseline:
    def reply(request: Request, case: Case) -> Reply:
        study, item = study_of(case.setup), Item.from_json(case.item.data)
        first = request.slot._replace(attempt=0)
        task = next(task for task in study.tasks(item) if task.slot == first)
        source, twin = task.oriented(item.a, item.b)
        pair = study.pairs[item.pair]
        return Reply(twin if name == "gold" else RULES[name](source, pair, task.forward))

    return reply


BASELINES = {name: _baseline(name) for name in sorted([*RULES, "gold"])}
