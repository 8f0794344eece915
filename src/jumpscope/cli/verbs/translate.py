"""`jumpscope translate`: a rewrite that is checked for its pin, and repaired."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from jumpscope.cli.app import AsJson, MaxTokens, app, print_json, print_text
from jumpscope.cli.running import ApiKeyEnv, BaseUrl
from jumpscope.cli.verbs.corpus import Framings
from jumpscope.errors import Stopped


@app.command(
    epilog='Example: jumpscope translate "Every vector space has a basis." --from "vector spaces" '
    "--to modules --model openai/gpt-5"
)
def translate(
    statement: Annotated[str, Argument(help="The statement, in quotes.")],
    start: Annotated[str, Option("--from", metavar="FRAMING", help="Its framing.")],
    target: Annotated[str, Option("--to", metavar="FRAMING", help="The framing wanted.")],
    model: Annotated[
        str,
        Option(metavar="NAME", help="PROVIDER/NAME, openai/NAME@URL, or manual/NAME with --out."),
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Keep the replies here. An old folder is resumed.")
    ] = None,
    framings: Framings = None,
    max_tokens: MaxTokens = 8192,
    base_url: BaseUrl = None,
    api_key_env: ApiKeyEnv = None,
    timeout: Annotated[float, Option(help="Seconds to wait for one reply.")] = 1800,
    as_json: AsJson = False,
) -> None:
    """Translate a statement into another framing without changing its scope.

    The rewrite is checked offline for its standing hypothesis, and repaired at most twice.
    """
    from jumpscope.runs.runner import Calling
    from jumpscope.scope import translating
    from jumpscope.scope.translating.result import headline

    result = translating.translate(
        statement,
        start,
        target,
        model,
        framings=framings,
        max_tokens=max_tokens,
        out=out,
        calling=Calling(base_url, api_key_env or (), timeout=timeout),
    )
    if as_json:
        print_json(result.to_json())
    else:
        print_text("\n\n".join(filter(None, (result.rewrite, headline(result)))))
    if result.unfinished:
        raise Stopped(result.unfinished)
