"""A rule that stands in for Python functions, and calls them back."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._errors import Error, InputError
from ._functions import clear_caches, codes, names_from_grundy, reachable, references
from ._literals import literal
from ._moves import Again, Ending, Gain, Split

# The names by which a rule shows what kind of game it is.
_KINDS: dict[type, str] = {Split: "split", Gain: "gain", Again: "again", Ending: "WIN"}
_ENTRIES = ("moves", "valid", "start")
_MOST_LITERALS = 100


class Unforeseen(BaseException):
    """A move is of a kind that the rule does not name. It now does, and the request has to be made again."""


class StandIn:
    def __init__(self, entries: dict[str, Callable[..., Any]], constants: Mapping[str, Any] | None = None) -> None:
        self.entries = entries
        self.functions = reachable(entries.values())
        used = names_from_grundy(self.functions)
        self.kinds = {"WIN" if name in ("LOSS", "DRAW") else name for name in used} & set(_KINDS.values())
        self.read = {name: value for function in self.functions for name, value in references(function).items()}
        self.constants = dict(constants or {})
        self.swept = [name for name, value in self.constants.items() if isinstance(value, range)]
        self.setting: tuple[int, ...] = ()
        self.is_partizan = _is_partizan(entries["moves"])

    def rule_of_states(self) -> str:
        """A rule in which any arguments of `moves` are one component, even those that have defaults."""
        keyword, player = (", player", "player") if self.is_partizan else ("", "0")
        uses = ", ".join(sorted(self.kinds))
        return f"def moves(*state{keyword}):\n    _uses = [{uses}]\n    return _call_back(0, (), {player}, *state)\n"

    def text(self) -> str:
        """The rule. Its constants and literals tell the search for a formula what to try."""
        values = {**self.read, **self.constants}
        numbers = {name: value[0] if name in self.swept else value for name, value in values.items()}
        lines = [f"{name} = {value}" for name, value in numbers.items() if _is_number(value) and name not in _ENTRIES]
        written = (item for f in self.functions for code in codes(f.__code__) for item in code.co_consts)
        hints = [repr(item) for item in written if _is_number(item) or type(item) is str and len(item) < 8]
        for name, function in self.entries.items():
            parameters, arguments = _signature(name, function)
            player = "player" if name == "moves" and self.is_partizan else "0"
            setting = "".join(f"{swept}, " for swept in self.swept)
            lines.append(f"def {name}({parameters}):")
            if name == "moves":
                lines.append(f"    _uses = [{', '.join([*sorted(self.kinds), *hints[:_MOST_LITERALS]])}]")
            lines.append(f"    return _call_back({_ENTRIES.index(name)}, ({setting}), {player}, {arguments})")
        return "\n".join(lines) + "\n"

    def call(self, entry: int, setting: tuple[int, ...], player: int, *position: Any) -> Any:
        if setting != self.setting:
            self._assign(dict(zip(self.swept, setting)))
            self.setting = setting
        if _ENTRIES[entry] == "moves":
            return self.moves(position, player)
        result = self.entries[_ENTRIES[entry]](*position)
        return bool(result) if _ENTRIES[entry] == "valid" else result

    def moves(self, position: tuple[Any, ...], player: int) -> Iterator[Any]:
        moves = self.entries["moves"]
        listed = moves(*position, player=player) if self.is_partizan else moves(*position)
        for move in () if listed is None else listed:
            if type(move) in _KINDS:
                self._foresee(move)
            yield move

    def _foresee(self, move: Any) -> None:
        while type(move) in _KINDS:
            if _KINDS[type(move)] not in self.kinds:
                self.kinds.add(_KINDS[type(move)])
                raise Unforeseen
            move = move.then if type(move) is Again else move.then[0] if type(move) is Gain and move.then else None

    @contextmanager
    def with_constants(self) -> Iterator[None]:
        """Gives the variables their values from `constants` for the time being."""
        for name in self.constants:
            if name not in self.read:
                raise InputError(f"the function reads no variable `{name}`")
        memo = next((name for name, value in self.read.items() if isinstance(value, dict)), None)
        if self.constants and memo:
            message = f"`set` cannot change a function that is called back and may remember things in `{memo}`"
            raise InputError(message, "assign the variable yourself, or use `functools.cache`")
        try:
            self._assign({name: value for name, value in self.constants.items() if name not in self.swept})
            yield
        finally:
            self._assign({name: self.read[name] for name in self.constants})

    def _assign(self, values: dict[str, Any]) -> None:
        for function in self.functions:
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            for name in values.keys() & references(function).keys():
                if name in cells:
                    cells[name].cell_contents = values[name]
                else:
                    function.__globals__[name] = values[name]
        if values:
            clear_caches([*self.read.values(), *self.entries.values()])


def without_stand_in(error: Error) -> Error:
    """`error` without the lines of a rule that its reader has never seen."""
    if "rule.py:" in error.message:
        error.message = re.sub(r"rule\.py:\d+: |at rule\.py:\d+, |\n *\d* \|.*", "", error.message)
        error.line, error.args = None, (error.message, error.hint, None)
    return error


def _is_number(value: Any) -> bool:
    return type(value) is int and value.bit_length() < 64


def _is_partizan(moves: Callable[..., Any]) -> bool:
    player = inspect.signature(moves).parameters.get("player")
    return player is not None and player.kind == player.KEYWORD_ONLY and player.default is player.empty


def _signature(name: str, function: Callable[..., Any]) -> tuple[str, str]:
    """The parameters of its stand-in, and the arguments that pass them on."""
    parameters, arguments = [], []
    for given in inspect.signature(function).parameters.values():
        if given.kind in (given.KEYWORD_ONLY, given.VAR_KEYWORD):
            continue
        argument = f"*{given.name}" if given.kind == given.VAR_POSITIONAL else given.name
        try:
            parameters.append(argument if given.default is given.empty else f"{argument}={literal(given.default)}")
        except TypeError:
            # A default such as a memo or a function is no part of a position, and nor is anything after it.
            break
        arguments.append(argument)
    if name == "moves" and _is_partizan(function):
        parameters.append("player" if arguments and arguments[-1].startswith("*") else "*, player")
    return ", ".join(parameters), ", ".join(arguments)
