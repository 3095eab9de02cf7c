"""The exceptions."""

from __future__ import annotations


class Error(Exception):
    """Grundy has no answer. `hint` suggests a next step, and `line` is the line at fault in a rule or an input."""

    def __init__(self, message: str, hint: str | None = None, line: int | None = None) -> None:
        super().__init__(message, hint, line)
        self.message, self.hint, self.line = message, hint, line

    def __str__(self) -> str:
        return f"{self.message}\nhint: {self.hint}" if self.hint else self.message


class InputError(Error, ValueError):
    """The game, the position or the input is wrong, or the question does not apply to the game."""


class NoAnswer(Error):
    """The search ended without finding what was asked for."""


class OutOfTime(NoAnswer):
    """There is no answer within `timeout`."""


class OutOfMemory(NoAnswer):
    """There is no answer within `memory`."""


for _class in (Error, InputError, NoAnswer, OutOfTime, OutOfMemory):
    _class.__module__ = "grundy"

_CLASSES = {"input": InputError, "undecided": NoAnswer, "time": OutOfTime, "memory": OutOfMemory}
_REMEDIES = {"time": "timeout", "memory": "memory"}
_ARGUMENTS = {"mod": "modulus", "zero-based": "zero_based", "csv": "to_csv()", "plot": "plot()"}


def of_library(kind: str, message: str, hint: str | None, settings: list[str], line: int | None) -> Error:
    """The exception for an error of the library, whose hint speaks of `settings`."""
    names = ", ".join(f"`{_ARGUMENTS.get(setting, setting)}`" for setting in settings)
    hints = [f"{hint} ({names})" if hint and names else hint or (names and f"see {names}")]
    if kind in _REMEDIES:
        hints.append(f"a larger `{_REMEDIES[kind]}` allows more")
    return _CLASSES[kind](message, "; ".join(filter(None, hints)) or None, line)
