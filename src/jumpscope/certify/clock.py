"""Deadlines, which are readings of `time.monotonic()`. None means no deadline."""

from time import monotonic

from jumpscope.errors import LimitError


class OutOfTime(LimitError):
    def __init__(self, message: str = "time ran out; raise --timeout") -> None:
        super().__init__(message)


def after(seconds: float | None) -> float | None:
    return None if seconds is None else monotonic() + seconds


def share_of(deadline: float | None, share: float) -> float | None:
    """An earlier deadline, which leaves the rest of the time for later work."""
    return None if deadline is None else after(share * (deadline - monotonic()))


def check_deadline(deadline: float | None) -> None:
    if deadline is not None and monotonic() > deadline:
        raise OutOfTime
