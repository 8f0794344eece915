"""Checking every claim of a certificate."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from jumpscope.category import Functor, broken_equation
from jumpscope.category.functor import Renaming, renamed
from jumpscope.certify.checker.kan import Outlook, check_lan
from jumpscope.certify.checker.proof import check_refutation
from jumpscope.certify.checker.question import question
from jumpscope.certify.checker.schema import Certificate, KanExtension, OversizedRan, Rejected
from jumpscope.certify.clock import after
from jumpscope.certify.instance import Instance, read_document
from jumpscope.certify.notation.syntax import located, shortened
from jumpscope.certify.sizes import size_limits
from jumpscope.errors import InputError
from jumpscope.files import parse_json, parse_toml, read_text, validated

MAX_FILE_BYTES = 2**28
MAX_ELEMENTS = 10**6


class Verification(NamedTuple):
    """`verdict` is what the certificate proves, or None, and then `reason` says what fails."""

    verdict: str | None
    reason: str = ""


def verify_file(path: str | PathLike[str], *, timeout: float | None = None) -> Verification:
    """Raises `InputError` only if the file is no certificate at all."""
    where = str(path)
    document = parse_json(read_text(Path(path), MAX_FILE_BYTES), where)
    if not isinstance(document, dict) or document.get("format") != "jumpscope certificate":
        raise InputError(f"{where}: not a certificate; write one with certify --certificate")
    try:
        certificate = validated(Certificate, document, "damaged")
    except InputError as failure:
        return Verification(None, str(failure))
    with located(where):
        return verify(certificate, timeout=timeout)


def verify(certificate: Certificate, *, timeout: float | None = None) -> Verification:
    try:
        _check(certificate, after(timeout))
    except (Rejected, InputError) as failure:
        return Verification(None, str(failure))
    return Verification(certificate.verdict)


def _check(certificate: Certificate, deadline: float | None) -> None:
    instance = read_document(parse_toml(certificate.instance, "instance"), "instance")
    answer = certificate.answer.functor
    _check_extension(instance, answer, "the answer")
    if not instance.within_bound(answer):
        raise Rejected("the answer exceeds the bound")
    if broken := instance.broken_constraints(answer):
        raise Rejected(f'the answer breaks "{broken[0]}"')
    if instance.unsupported:
        raise Rejected(f"no path from an observed object reaches {instance.unsupported[0]}")
    # Once the admissible class is unique at every size, a Kan extension is that class exactly
    # when it breaks no constraint.
    verdict = "control" if _some_kan_passes(instance, certificate, deadline) else "jump"
    if certificate.verdict != verdict:
        raise Rejected(f'the verdict is "{verdict}", not "{shortened(certificate.verdict)}"')
    _check_uniqueness(instance, certificate, deadline)


def _check_extension(instance: Instance, functor: Functor, name: str) -> None:
    category, sizes = instance.category, functor.sizes
    if set(sizes) != set(category.objects) or set(functor.tables) != set(category.arrows):
        raise Rejected(f"{name} does not have the objects and arrows of the instance")
    if not all(0 <= size <= MAX_ELEMENTS for size in sizes.values()):
        raise Rejected(f"{name} has a set whose size is not from 0 to {MAX_ELEMENTS:,}")
    for arrow, (source, target) in category.arrows.items():
        table = functor.tables[arrow]
        if len(table) != sizes[source] or not all(0 <= value < sizes[target] for value in table):
            raise Rejected(f"in {name}, {arrow} is not a function from {source} to {target}")
    given = instance.given
    if not (
        given.sizes.items() <= sizes.items() and given.tables.items() <= functor.tables.items()
    ):
        raise Rejected(f"{name} disagrees with the data")
    if equation := broken_equation(category, functor):
        raise Rejected(f'{name} breaks the equation "{shortened(str(equation))}"')


def _some_kan_passes(instance: Instance, certificate: Certificate, deadline: float | None) -> bool:
    lan, ran = certificate.lan, certificate.ran
    lan_passes = _passes(instance, lan, "Lan")
    check_lan(instance, lan.functor, deadline)
    outlook = Outlook(instance, deadline)
    if isinstance(ran, OversizedRan):
        x, bound = ran.exceeds_bound_at, instance.bound
        if x not in instance.hidden or outlook.count_families(x, bound + 1) <= bound:
            raise Rejected(f"Ran does not exceed the bound at {shortened(x)}")
        return lan_passes
    ran_passes = _passes(instance, ran, "Ran")
    outlook.check_ran(ran.functor)
    return lan_passes or ran_passes


def _passes(instance: Instance, claimed: KanExtension, name: str) -> bool:
    _check_extension(instance, claimed.functor, name)
    if claimed.breaks != [str(broken) for broken in instance.broken_constraints(claimed.functor)]:
        raise Rejected(f"{name} does not break exactly the constraints listed for it")
    return not claimed.breaks


def _check_uniqueness(instance: Instance, certificate: Certificate, deadline: float | None) -> None:
    """The question covers all sizes that the constraints allow, so it also settles the bound."""
    limits = size_limits(instance)
    if unlimited := [x for x in instance.hidden if x not in limits]:
        raise Rejected(f"the constraints are not shown to limit the size of {unlimited[0]}")
    answer, claimed = certificate.answer.functor, certificate.uniqueness
    for renaming in claimed.symmetries:
        _check_permutations(renaming, limits, exact=False)
    for renaming in claimed.copies:
        _check_permutations(renaming, {x: answer.sizes[x] for x in instance.hidden}, exact=True)
    copies = (renamed(instance.category, answer, renaming) for renaming in claimed.copies)
    clauses = question(instance, limits, claimed.symmetries, copies, deadline).clauses
    check_refutation(clauses, map(_clause, claimed.proof), deadline)


def _check_permutations(renaming: Renaming, sizes: Mapping[str, int], *, exact: bool) -> None:
    for x, table in renaming.items():
        fits = x in sizes and (len(table) == sizes[x] if exact else len(table) <= sizes[x])
        if not fits or sorted(table) != list(range(len(table))):
            raise Rejected(f"a renaming does not permute hidden elements of {shortened(x)}")


def _clause(line: str) -> list[int]:
    try:
        *literals, end = map(int, line.split())
        if end == 0 and 0 not in literals:
            return literals
    except ValueError:
        pass
    raise Rejected(f'"{shortened(line)}" is not a step of a proof')
