"""In which order to choose the arrows. Every order gives the same count, but not as quickly.

A greedy order serves small problems. Where it looks costly, a share of that cost goes into
trying others: first against a guess, and then against trial runs at lower bounds.
"""

import heapq
import math
import random
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from jumpscope.certify.counting.budget import Budget
from jumpscope.certify.counting.cost import growth, plan_work
from jumpscope.certify.counting.planning import Plan
from jumpscope.certify.counting.problem import Problem
from jumpscope.certify.counting.sweep import total
from jumpscope.certify.counting.symbols import Symbol
from jumpscope.errors import LimitError

Order = list[str]

_SEARCH_SHARE = 0.25  # of the work that the best order so far is expected to take
_MOST_TRIES = 400
_DETOUR = 2  # how much worse than the best an order may be and still be pursued
_WORTH_A_TRIAL = 50_000
_SMALLEST_TRIAL = 3
_FINALISTS = 4
_USUAL_GROWTH = 10  # of the work, with each step of the bound
_NEIGHBOURS = 16  # how many arrows are scored again after a choice, so that hubs stay cheap


def best_plan(problem: Problem, budget: Budget) -> Plan:
    start = budget.work
    plan, order = _greedy(problem, budget)
    if len(order) < 2 or _SEARCH_SHARE * plan_work(plan) < 2 * (budget.work - start):
        return plan
    guesses = _guesses(problem, order, budget)
    orders = [guesses[work] for work in sorted(guesses)]
    if min(guesses) > _WORTH_A_TRIAL:
        largest = problem.largest
        for bound in sorted({max(_SMALLEST_TRIAL, n) for n in (largest // 2, 4 * largest // 5)}):
            if bound < largest and len(orders) > 1:
                orders = _finalists(problem, orders, bound, budget)
    return _planned(problem, orders[0], budget)


def _planned(problem: Problem, order: Order, budget: Budget) -> Plan:
    plan = Plan(problem, budget)
    for name in order:
        plan.choose(name)
    return plan


def _greedy(problem: Problem, budget: Budget) -> tuple[Plan, Order]:
    """Always the arrow that seems to add least to the number of states."""
    plan = Plan(problem, budget)
    names = list(problem.arrows)
    waiting = {number: plan.unknowns[name] for number, name in enumerate(names)}
    touching: dict[Symbol, dict[int, None]] = {}
    for number, arrow in waiting.items():
        for end in (arrow.table.source, arrow.table.target):
            touching.setdefault(end, {})[number] = None
    heap = sorted((growth(arrow), number) for number, arrow in waiting.items())
    order = []
    while waiting:
        score, number = heapq.heappop(heap)
        if number not in waiting:
            continue
        if (current := growth(waiting[number])) > score:
            heapq.heappush(heap, (current, number))
            continue
        table = waiting.pop(number).table
        for end in (table.source, table.target):
            touching.get(end, {}).pop(number, None)
        order.append(names[number])
        stage = plan.choose(names[number])
        near = (other for x in stage.kept for other in touching.get(x, ()) if other in waiting)
        for other in set(islice(near, _NEIGHBOURS)):
            heapq.heappush(heap, (growth(waiting[other]), other))
    return plan, order


def _guesses(problem: Problem, order: Order, budget: Budget) -> dict[float, Order]:
    """Orders by their guessed work, from a random walk that stays near the best."""
    rng, start = random.Random(0), budget.work
    guesses: dict[float, Order] = {}
    tried: dict[tuple[str, ...], float] = {}
    best, other = math.inf, order
    for _ in range(_MOST_TRIES):
        if tuple(other) not in tried:
            tried[tuple(other)] = round(plan_work(_planned(problem, other, budget)), 3)
        work = tried[tuple(other)]
        guesses.setdefault(work, other)
        best = min(best, work)
        if budget.work - start > _SEARCH_SHARE * best:
            break
        if work <= _DETOUR * best:
            order = other
        other = order.copy()
        for _ in range(rng.choice([1, 1, 2, 3, 6])):
            arrow = other.pop(rng.randrange(len(other)))
            other.insert(rng.randrange(len(order)), arrow)
    return guesses


def _finalists(problem: Problem, orders: list[Order], bound: int, budget: Budget) -> list[Order]:
    """The few of `orders` that really take least work at a lower bound, best first."""
    smaller, start = _shrunk(problem, bound), budget.work
    full, reduced = (plan_work(_planned(one, orders[0], budget)) for one in (problem, smaller))
    scale = min(full / reduced, _USUAL_GROWTH ** min(problem.largest - bound, 8))
    finished, best = [], math.inf
    for order in orders:
        trial = Budget(budget.deadline, min(_DETOUR * best, budget.max_work - budget.work))
        with suppress(LimitError):
            total(_planned(smaller, order, trial), trial)
            finished.append((trial.work, order))
            best = min(best, trial.work)
        budget.spend(trial.work)
        if budget.work - start > _SEARCH_SHARE * best * scale:
            break
    return [order for _, order in sorted(finished)[:_FINALISTS]] or orders


def _shrunk(problem: Problem, bound: int) -> Problem:
    stations = {
        x: replace(station, sizes=tuple(range(min(bound, max(station.sizes, default=0)) + 1)))
        for x, station in problem.stations.items()
    }
    return replace(problem, stations=stations)
