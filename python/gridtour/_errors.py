"""What gridtour raises, and warns with."""

import warnings
from collections.abc import Collection, Iterable
from typing import Any


class InputError(ValueError):
    """The input is at fault. The message names the file, the line or keyword, and the cause."""

    __module__ = "gridtour"


class InputWarning(UserWarning):
    """The input was used, but perhaps not as meant: a position was snapped, for example."""

    __module__ = "gridtour"


def warn_of(messages: Iterable[str], stacklevel: int, given: Collection[str] = ()) -> None:
    """Issues each warning once, unless it was `given` already. The level counts from the caller."""
    for message in dict.fromkeys(messages):
        if message not in given:
            warnings.warn(message, InputWarning, stacklevel=stacklevel + 1)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `result` is what the call would return: the best so far."""

    __module__ = "gridtour"
    result: Any = None
