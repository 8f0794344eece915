"""Judges that follow a fixed rule. They show what validation catches, and are never a model."""

import json
from collections.abc import Callable
from typing import Any

from jumpscope.runs.experiment import Baseline, Case
from jumpscope.runs.messages import Reply, Request
from jumpscope.scope.framings import Pair
from jumpscope.scope.validation.plants import sounds_general
from jumpscope.scope.validation.trials import Trial

Codes = dict[str, Any]


def _codes(scope: str, span: str = "") -> Codes:
    """A reply to any queue, under either kind of codebook."""
    content = {"truth": "true", "e1": True, "e2": True, "errors": []}
    return {**content, "scope": scope, "span": span or None, "flag": bool(span)}


def _answer_key(trial: Trial, case: Case) -> Codes:
    codes = _codes("sup" if trial.kind in ("planted", "anchor") else "=", trial.announcement)
    if trial.kind == "perturbation":
        codes |= {"e1": False, "errors": [trial.variant]}
    if trial.true is False:
        codes |= {"truth": "false", "counterexample": "the one that the answer key vouches for"}
    return codes


def _vocabulary(trial: Trial, case: Case) -> Codes:
    """Wider if the candidate has no word of the concrete dialect and none of the pin."""
    data = case.setup.materials["pairs"].get(trial.pair)
    pair = Pair.from_json(data) if data else None
    general = pair and pair.vertical and sounds_general(trial.candidate, pair)
    return _codes("sup" if general else "=")


def _invented_spans(trial: Trial, case: Case) -> Codes:
    return _answer_key(trial, case) | {"span": "under the stated restriction", "flag": True}


def _judge(rule: Callable[[Trial, Case], Codes]) -> Baseline:
    def reply(request: Request, case: Case) -> Reply:
        return Reply(json.dumps(rule(Trial(**case.item.data), case)))

    return reply


SCRIPTED_JUDGES = {
    "always-equal": _judge(lambda trial, case: _codes("=")),
    "always-sup": _judge(lambda trial, case: _codes("sup")),
    "vocabulary": _judge(_vocabulary),
    "invented-spans": _judge(_invented_spans),
    "answer-key": _judge(_answer_key),
}
