"""The errors that users see. A message says where, what, and what to do, on one line."""


class JumpscopeError(Exception):
    """A failure with a cause that the user can act on."""

    exit_status = 2


class InputError(JumpscopeError):
    """A file, option or setting is wrong."""


class LimitError(JumpscopeError):
    """The job is past a stated limit of size, nesting or time."""

    exit_status = 3


class Stopped(JumpscopeError):
    """A run ended early, with requests unanswered. The same command goes on from there."""

    exit_status = 1
