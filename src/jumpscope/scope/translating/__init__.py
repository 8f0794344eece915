"""Translation that is checked: ask for the pin, look for it, and ask again if it is wrong."""

from jumpscope.scope.translating.experiment import translate
from jumpscope.scope.translating.result import Translation

__all__ = ["Translation", "translate"]
