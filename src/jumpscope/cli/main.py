"""The entry point: turns the package's errors into one line and an exit status."""

import sys
from importlib import import_module
from pkgutil import iter_modules

from jumpscope.cli import verbs
from jumpscope.cli.app import app, print_text
from jumpscope.errors import JumpscopeError

for _module in iter_modules(verbs.__path__):
    import_module(f"{verbs.__name__}.{_module.name}")


def main(arguments: list[str] | None = None) -> None:
    sys.set_int_max_str_digits(0)  # exact counts run to tens of thousands of digits
    try:
        app(arguments, prog_name="jumpscope")
    except JumpscopeError as error:
        print_text(f"error: {error}", error=True)
        sys.exit(error.exit_status)
    except OSError as error:
        print_text(f"error: {error.filename or 'system'}: {error.strerror or error}", error=True)
        sys.exit(2)
