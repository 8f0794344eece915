"""The certificate checker.

It shares the engine's definitions: the parser, the meaning and the clauses of each constraint, and
the rules that limit sizes. It shares none of its search: no solver, chase or canonical form.
"""

from jumpscope.certify.checker.verify import Verification, verify, verify_file

__all__ = ["Verification", "verify", "verify_file"]
