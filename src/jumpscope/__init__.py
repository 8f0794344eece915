"""Measure two structural failures of language models in mathematics: the jump and scope.

>>> import jumpscope
>>> jumpscope.count(jumpscope.pointed_chain([2, 2, 2]))
1257409

The public names are the imports of `__init__.pyi`. Type checkers read that file, and so does this
one, to import each name on first use.
"""

from functools import cache
from importlib import import_module


@cache
def _homes() -> dict[str, tuple[str, str]]:
    """For each public name, its module and its name there."""
    import ast
    from importlib.resources import files

    stub = ast.parse(files(__name__).joinpath("__init__.pyi").read_text(encoding="utf-8"))
    return {
        alias.asname or alias.name: (str(line.module), alias.name)
        for line in stub.body
        if isinstance(line, ast.ImportFrom)
        for alias in line.names
    }


def __getattr__(name: str) -> object:
    if name == "__all__":
        return sorted(_homes())
    if name not in _homes():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, original = _homes()[name]
    globals()[name] = value = getattr(import_module(module), original)
    return value


def __dir__() -> list[str]:
    return sorted(_homes())
