"""Guesses at the work that a plan takes. They steer the choice of plan and never touch a count.

A spread is the logarithm of a number of states. The coefficients are a least-squares fit to
timed stages of random plans for random wide shapes.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp, log

from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.symbols import Stage, Symbol
from jumpscope.certify.counting.words import Unknown

_LARGEST_SPREAD = 600  # keeps exp() finite


def plan_work(plan: Plan) -> float:
    """A step that the plan repeats is counted once, as it is worked out once."""
    return sum({stage.step: _stage_work(stage) for stage in plan.stages if stage.inputs}.values())


def growth(arrow: Unknown) -> float:
    """By how much choosing `arrow` next would raise the spread."""
    released = Counter([arrow.table.source, arrow.table.target])
    outputs = {}
    for condition in dict.fromkeys(link.word.condition for link in arrow.links):
        if condition.is_decided_by(arrow):
            released.update(link.known for word in condition.words for link in word)
    for link in arrow.links:
        if not link.word.condition.is_decided_by(arrow):
            before, after = around = link.known, link.following.known
            released.update(around)
            outputs[around] = Symbol((before.source, after.target), free=True)
    stages = dict.fromkeys(symbol.stage for symbol in released if symbol.stage is not None)
    live = [s for stage in stages for s in stage.kept if s.uses > released[s]]
    live += outputs.values()
    ends = [end for symbol in live for end in (symbol.source, symbol.target)]
    largest = max((_spread(stage.kept) for stage in stages), default=0)
    return round(_spread(dict.fromkeys(live + ends)) - largest, 6)


def _stage_work(stage: Stage) -> float:
    outcomes = sum(_spread(source.kept) for source in stage.inputs)
    outcomes += sum(0.45 * _entropy(output) for output in stage.outputs)
    states = _spread(stage.kept)
    return 5 * exp(min(outcomes, _LARGEST_SPREAD)) + 40 * exp(min(states, _LARGEST_SPREAD))


def _spread(symbols: Iterable[Symbol]) -> float:
    return sum(map(_symbol_spread, symbols))


def _symbol_spread(symbol: Symbol) -> float:
    if symbol.is_set:
        return 0 if symbol.constant is not None else 0.6 * log(1 + symbol.largest)
    if not symbol.free:
        share = 0.16 if symbol.source is symbol.target else 0
    elif symbol.source.free:  # a column of distinct rows
        share = 0.16 if symbol.target.constant is None else 0
    else:
        share = 0.45 if symbol.target.constant is None else 0.7
    return share * _entropy(symbol)


def _entropy(table: Symbol) -> float:
    return table.source.largest * log(max(1, (1 + table.target.largest) / 2))
