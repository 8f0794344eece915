"""Why a call gave no answer, which decides what the runner does next."""

from typing import Literal

Cause = Literal[
    "throttled",  # a rate limit: wait, and keep trying while other calls get through
    "faulty",  # the server's own error: try again
    "unreachable",  # no connection, or a broken one: try again
    "silent",  # no reply in time: try again sparingly, since the call may be billed
    "rejected",  # this request will never do, but others may
    "fatal",  # a bad key, an unknown model, no credit: no request will do
]


class CallFailed(Exception):
    def __init__(self, cause: Cause, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.retry_after = retry_after
