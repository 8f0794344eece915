"""`jumpscope certify`, `verify` and `show`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jumpscope.cli.app import AsJson, Seed, app, print_json, print_text
from jumpscope.errors import InputError, JumpscopeError, LimitError

if TYPE_CHECKING:
    from jumpscope.certify.certification import Certification

Timeout = Annotated[
    float, typer.Option(min=0, help="Seconds for each file, after which what is known is printed.")
]


@app.command(epilog="Example: jumpscope certify examples/seed.toml --certificate seed.json")
def certify(
    files: Annotated[list[Path], typer.Argument(help="Instance files.")],
    integrity: Annotated[
        bool,
        typer.Option("--integrity", help="Also check that no constraint gives the answer away."),
    ] = False,
    certificate: Annotated[
        Path | None, typer.Option(help="Write the proof of a jump or a control to this file.")
    ] = None,
    dimacs: Annotated[
        Path | None, typer.Option(help="Write the uniqueness question to this file, as CNF.")
    ] = None,
    timeout: Timeout = 60,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Decide whether an instance is a jump, and count its extensions."""
    from jumpscope.certify.display.summary import examine
    from jumpscope.certify.instance import load_instance
    from jumpscope.certify.notation.syntax import located

    if (certificate or dimacs) and len(files) > 1:
        raise InputError("--certificate and --dimacs take one instance file at a time")
    _check_outputs(files[0], certificate, dimacs)
    statuses = set()
    for file in files:
        try:
            instance = load_instance(file)
            summary = examine(instance, with_integrity=integrity, timeout=timeout, seed=seed)
            if as_json:
                print_json({"file": str(file), **summary.row()})
            else:
                print_text(f"{file}: {summary.text()}")
            with located(str(file)):
                _write_evidence(summary.certification, certificate, dimacs, timeout)
        except JumpscopeError as error:  # one bad file must not cost the others their answers
            print_text(f"error: {error}", error=True)
            statuses.add(error.exit_status)
    raise typer.Exit(min(statuses, default=0))


@app.command(epilog="Example: jumpscope verify seed.json")
def verify(
    file: Annotated[Path, typer.Argument(help="A file written by certify --certificate.")],
    timeout: Annotated[float, typer.Option(min=0, help="Give up after this many seconds.")] = 600,
    as_json: AsJson = False,
) -> None:
    """Check a certificate, without any search. Exit status 1 if it fails."""
    from jumpscope.certify.checker import verify_file

    verdict, reason = verify_file(file, timeout=timeout)
    if as_json:
        row = {"verified": verdict is not None, "verdict": verdict, "reason": reason or None}
        print_json({"file": str(file), **row})
    else:
        print_text(f"{file}: verified: {verdict}" if verdict else f"{file}: rejected: {reason}")
    raise typer.Exit(0 if verdict else 1)


@app.command(epilog="Example: jumpscope show examples/seed.toml --out seed.svg")
def show(
    file: Annotated[Path, typer.Argument(help="An instance file.")],
    out: Annotated[Path | None, typer.Option(help="Write here, not to standard output.")] = None,
    timeout: Timeout = 60,
) -> None:
    """Draw the category, Lan, Ran and the certified answer, as SVG."""
    from jumpscope.certify.display.picture import picture
    from jumpscope.certify.instance import load_instance

    _check_outputs(file, out)
    svg = picture(load_instance(file), timeout=timeout)
    if out:
        _write(out, svg)
    else:
        typer.echo(svg.encode(), nl=False)


def _write_evidence(
    result: "Certification", certificate: Path | None, dimacs: Path | None, timeout: float
) -> None:
    if result.verdict == "unknown":
        raise LimitError(f"no verdict: {result.decision.reason}")
    if not (certificate or dimacs):
        return
    from jumpscope.certify.certificates import make_certificate, uniqueness_dimacs

    if dimacs:
        _write(dimacs, uniqueness_dimacs(result.instance, timeout=timeout))
    if certificate and result.verdict in ("jump", "control"):
        _write(certificate, make_certificate(result.instance, timeout=timeout).model_dump_json())
    elif certificate:
        why = f"only a jump or a control has a certificate, and this is {result.verdict}"
        print_text(f"warning: {certificate} was not written: {why}", error=True)


def _check_outputs(source: Path, *outputs: Path | None) -> None:
    taken = {source.resolve()}
    for output in filter(None, outputs):
        if output.resolve() in taken:
            raise InputError(f"{output}: this command already uses that file; name another")
        taken.add(output.resolve())


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
