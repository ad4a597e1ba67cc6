"""What gridtour raises, and warns with."""

import re
import warnings
from collections.abc import Collection, Iterable
from typing import Any

_KEYWORD_FOR_OPTION = {
    "--beside": "beside=True",
    "--column location=Bin": 'columns={"location": "Bin"}',
    "--column": "columns",
    "--encoding, such as": "the keyword encoding, such as",
    "--encoding": "encoding",
    "--format text": 'format="text"',
    "--format": "the keyword format",
    "--snap R": "snap=R",
    "--snap": "snap",
    "--targets": "the keyword targets",
    "--unknown floor": 'unknown="floor"',
    "--wall 1": "walls=[1]",
    "--wall": "walls",
    "gridtour check FILE --plan PLAN.json": "gridtour.check",
}
# Text in quotation marks is the user's own.
_QUOTED_OR_OPTION = re.compile(
    rf'"[^"]*"|(?<!\S)(?:{"|".join(map(re.escape, _KEYWORD_FOR_OPTION))})(?![^\s,:;])'
)


def in_keywords(message: str) -> str:
    """A message of the library's, with keywords in place of the command's options."""
    return _QUOTED_OR_OPTION.sub(lambda it: _KEYWORD_FOR_OPTION.get(it[0], it[0]), message)


class InputError(ValueError):
    """The input is at fault. The message names the file, the line or keyword, and the cause."""

    __module__ = "gridtour"

    def __init__(self, *args: object) -> None:
        super().__init__(*(in_keywords(arg) if isinstance(arg, str) else arg for arg in args))


class InputWarning(UserWarning):
    """The input was used, but perhaps not as meant: a position was snapped, for example."""

    __module__ = "gridtour"


def warn_of(messages: Iterable[str], stacklevel: int, given: Collection[str] = ()) -> None:
    """Issues each warning once, unless it was `given` already. The level counts from the caller."""
    for message in dict.fromkeys(messages):
        if message not in given:
            warnings.warn(in_keywords(message), InputWarning, stacklevel=stacklevel + 1)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `result` is what the call would return: the best so far."""

    __module__ = "gridtour"
    result: Any = None
