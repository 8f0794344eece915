"""`jumpscope dialects`: the register analyses of a corpus alone."""

from typing import Annotated

from typer import Argument, Option

from jumpscope.cli.app import AsJson, app
from jumpscope.cli.running import Everything, show_report
from jumpscope.cli.verbs.corpus import Framings, Screen


@app.command(epilog="Example: jumpscope dialects meld --subset registered,control")
def dialects(
    corpus: Annotated[str, Argument(help="starter, meld, or a file.")] = "starter",
    subset: Annotated[
        str | None, Option(help="Score only these items, named as in `corpus`. By default, all.")
    ] = None,
    framings: Framings = None,
    screen: Screen = None,
    everything: Everything = False,
    as_json: AsJson = False,
) -> None:
    """Measure, with no model, how far apart a corpus's framings sound."""
    from jumpscope.scope.register.corpus import corpus_register

    report = corpus_register(corpus, subset=subset, framings=framings, screen=screen)
    show_report(report, everything, as_json)
