"""Checking a clausal proof by reverse unit propagation."""

from collections import defaultdict
from collections.abc import Iterable

from jumpscope.certify.checker.schema import Rejected
from jumpscope.certify.clock import check_deadline


def check_refutation(
    clauses: Iterable[list[int]], lemmas: Iterable[list[int]], deadline: float | None = None
) -> None:
    """Each lemma must follow from what came before it, and at the end so must a contradiction."""
    formula = _Formula()
    for clause in clauses:
        formula.add(clause)
    for number, lemma in enumerate(lemmas, 1):
        check_deadline(deadline)
        if not formula.implies(lemma):
            raise Rejected(f"step {number} of the proof of uniqueness does not follow")
        formula.add(lemma)
    if not formula.contradictory:
        raise Rejected("the proof of uniqueness ends without a contradiction")


class _Formula:
    """Clauses, each watched at its first two literals, and the literals that they force."""

    def __init__(self) -> None:
        self.true: set[int] = set()
        self.watching: dict[int, list[list[int]]] = defaultdict(list)
        self.contradictory = False

    def add(self, clause: list[int]) -> None:
        if self.contradictory or not self.true.isdisjoint(clause):
            return
        undecided = [literal for literal in dict.fromkeys(clause) if -literal not in self.true]
        if len(undecided) > 1:
            self.watching[undecided[0]].append(undecided)
            self.watching[undecided[1]].append(undecided)
        else:
            self.contradictory = not undecided or not self._propagate(undecided)

    def implies(self, clause: list[int]) -> bool:
        """Whether denying every literal of `clause` propagates to a conflict."""
        if self.contradictory or not self.true.isdisjoint(clause):
            return True
        trail = list({-literal for literal in clause} - self.true)
        consistent = self._propagate(trail)
        self.true.difference_update(trail)
        return not consistent

    def _propagate(self, trail: list[int]) -> bool:
        """Make `trail` true and extend it by all that is forced. False on a conflict."""
        true, watching = self.true, self.watching
        true.update(trail)
        for literal in trail:
            false = -literal
            clauses, watching[false] = watching[false], []
            for index, clause in enumerate(clauses):
                if clause[0] == false:
                    clause[0], clause[1] = clause[1], false
                if clause[0] not in true:
                    for k in range(2, len(clause)):
                        if -clause[k] not in true:
                            clause[1], clause[k] = clause[k], false
                            break
                    else:
                        if -clause[0] in true:
                            watching[false] += clauses[index:]
                            return False
                        true.add(clause[0])
                        trail.append(clause[0])
                watching[clause[1]].append(clause)
        return True
