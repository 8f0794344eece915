"""In which order to choose the arrows."""

import heapq
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import log

from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.problem import Problem
from jumpscope.certify.counting.symbols import Symbol
from jumpscope.certify.counting.words import Unknown

_NEIGHBOURS = 16  # how many arrows are scored again after a choice, so that hubs stay cheap


def best_plan(problem: Problem, budget: Budget) -> Plan:
    """Always choose the arrow that seems to add least to the number of states."""
    plan = Plan(problem, budget)
    waiting = {plan.unknowns[name]: number for number, name in enumerate(problem.arrows)}
    arrows = list(waiting)
    touching: dict[Symbol, dict[Unknown, None]] = {}
    for arrow in arrows:
        for end in (arrow.table.source, arrow.table.target):
            touching.setdefault(end, {})[arrow] = None
    heap = sorted((growth(arrow), number) for arrow, number in waiting.items())
    while waiting:
        score, number = heapq.heappop(heap)
        arrow = arrows[number]
        if arrow not in waiting:
            continue
        if (current := growth(arrow)) > score:
            heapq.heappush(heap, (current, number))
            continue
        del waiting[arrow]
        stage = plan.choose(arrow)
        near = (other for x in stage.kept for other in touching.get(x, ()) if other in waiting)
        for other in set(islice(near, _NEIGHBOURS)):
            heapq.heappush(heap, (growth(other), waiting[other]))
    return plan


def growth(arrow: Unknown) -> float:
    """A guess at the logarithm of the factor by which choosing `arrow` multiplies the states."""
    released = Counter([arrow.table.source, arrow.table.target])
    outputs = set()
    for condition in {link.word.condition for link in arrow.links}:
        if condition.is_decided_by(arrow):
            released.update(link.known for word in condition.words for link in word)
    for link in arrow.links:
        if not link.word.condition.is_decided_by(arrow):
            around = link.known, link.following.known
            released.update(around)
            outputs.add(around)
    stages = {symbol.stage for symbol in released if symbol.stage is not None}
    live = [s for stage in stages for s in stage.kept if s.uses > released[s]]
    tables = [(before.source, after.target) for before, after in outputs]
    before = max((_spread(stage.kept, []) for stage in stages), default=0)
    return round(_spread(live, tables) - before, 6)


def _spread(symbols: Iterable[Symbol], tables: list[tuple[Symbol, Symbol]]) -> float:
    total = sum(_table_spread(*ends) for ends in tables)
    sets = {end for ends in tables for end in ends}
    for symbol in symbols:
        sets |= {symbol.source, symbol.target}
        if not symbol.is_set:
            special = symbol.onto or symbol.injective
            total += _table_spread(symbol.source, symbol.target) / (3 if special else 1)
    return total + sum(log(1 + x.largest) for x in sets if x.constant is None)


def _table_spread(source: Symbol, target: Symbol) -> float:
    spread = 0.6 * source.largest * log(max(1, (1 + target.largest) / 2))
    return spread * 0.6 if source is target else spread
