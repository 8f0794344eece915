"""The entry point: turns the package's errors into one line and an exit status."""

import io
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
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot carry κ or →
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="jumpscope")
    except SystemExit as stop:
        # Typer gives status 1, which has its own meaning here, when a reader such as `head` leaves.
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(141)
        raise
    except JumpscopeError as error:
        print_text(f"error: {error}", error=True)
        sys.exit(error.exit_status)
    except OSError as error:
        print_text(f"error: {error.filename or 'system'}: {error.strerror or error}", error=True)
        sys.exit(2)
