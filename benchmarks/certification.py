"""CPU time to decide an instance, beside the same solver listing every admissible table.

The peer has the same clauses, but breaks no symmetry and knows no isomorphism.

Run: python benchmarks/certification.py
"""

from collections.abc import Callable
from time import process_time

from pysat.solvers import Cadical153

from jumpscope.certify.certificates import make_certificate
from jumpscope.certify.certification import certify
from jumpscope.certify.checker import verify
from jumpscope.certify.circuit import Circuit
from jumpscope.certify.decision import decide
from jumpscope.certify.encoding import Encoding
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import capacities
from jumpscope.jump.families import pointed_chain

PEER_SECONDS = 10
CHAINS = {
    "(2, 3, 3) at bound 5": ([2, 3, 3], 5),
    "(2, 3, 5) at bound 6": ([2, 3, 5], 6),
    "(2, 3, 5, 7, 11) at bound 12": ([2, 3, 5, 7, 11], 12),
    "400 stations at bound 4": ([2, 3] * 200, 4),
}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def list_every_table(instance: Instance) -> None:
    stop = process_time() + PEER_SECONDS
    with Cadical153() as solver:
        circuit = Circuit(solver.add_clause)
        encoding = Encoding(instance, capacities(instance), circuit)
        for constraint in instance.constraints:
            circuit.require(constraint.literal(encoding))
        while process_time() < stop and solver.solve():
            circuit.require(*encoding.differs_from(encoding.decoded(solver.get_model())))


def main() -> None:
    print("| Pointed chain | Verdict | Peer | Ratio | With counts | Certificate | Verify |")
    print("|---|---|---|---|---|---|---|")
    for name, (primes, bound) in CHAINS.items():
        instance = pointed_chain(primes, bound=bound)
        ours, peer = seconds(decide, instance), seconds(list_every_table, instance)
        over = "over " * (peer >= PEER_SECONDS)
        others = (
            seconds(certify, instance),
            seconds(make_certificate, instance),
            seconds(verify, make_certificate(instance)),
        )
        cells = [name, f"{ours:.2g} s", f"{over}{peer:.2g} s", f"{over}{peer / ours:.0f}×"]
        print("| " + " | ".join([*cells, *(f"{time:.2g} s" for time in others)]) + " |")


if __name__ == "__main__":
    main()
