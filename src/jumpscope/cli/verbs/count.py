"""`jumpscope count`"""

from pathlib import Path
from typing import Annotated

import typer

from jumpscope.cli.app import AsJson, app


@app.command(epilog="Example: jumpscope count examples/seed.toml")
def count(
    file: Annotated[Path, typer.Argument(help="An instance file.")],
    admissible: Annotated[
        bool, typer.Option("--admissible", help="Count only what the file's constraints allow.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(min=0, help="Give up, with exit status 3, after this many seconds.")
    ] = 600,
    as_json: AsJson = False,
) -> None:
    """Print the exact number of labelled extensions within the bound."""
    import time

    from jumpscope.certify import counting
    from jumpscope.certify.instance import load_instance
    from jumpscope.certify.notation.syntax import located

    deadline = time.monotonic() + timeout
    instance = load_instance(file)
    with located(str(file)):
        # An integer is its own JSON.
        print(counting.count(instance, instance.constraints * admissible, deadline=deadline))
