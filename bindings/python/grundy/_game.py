"""The game that a request is about, and the way of a request to the library."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from operator import index
from typing import Any, NamedTuple, TypeVar, Union

from . import _native
from ._callback import StandIn, Unforeseen, without_stand_in
from ._errors import Error, InputError
from ._extract import Untranslatable, rule_text
from ._functions import names_from_grundy, plain, reachable
from ._literals import constant_texts
from ._readers import READERS

T = TypeVar("T")

ANY_NUMBER = 2**63 - 1
# The largest number at which a search for a formula or a period may try a Python function out of the blue.
USUAL_REACH = 10**5

# A script that has made one is more than a problem file, so its `main` is not called for it.
has_made_requests = False


class Game:
    """A game from the functions of a rule file. With `compile=False` they are called back, so a debugger can stop there."""

    def __init__(
        self,
        moves: Callable[..., Any],
        *,
        valid: Callable[..., Any] | None = None,
        start: Callable[..., Any] | None = None,
        compile: bool = True,
    ) -> None:
        given = {"moves": moves, "valid": valid, "start": start}
        self._entries = {name: function for name, function in given.items() if function is not None}
        for name, function in self._entries.items():
            if not callable(function):
                raise TypeError(f"`{name}` must be a function, not {type(function).__name__}")
        self._compile = compile

    @property
    def text(self) -> str | None:
        """The rule file that the functions are compiled as, with the present values of what they read."""
        return self._translate()[0]

    @property
    def why_called_back(self) -> str | None:
        """What keeps the functions from being compiled, if anything does."""
        return self._translate()[1]

    def _translate(self) -> tuple[str | None, str | None]:
        if not self._compile:
            return None, "it was given compile=False"
        try:
            text = rule_text(self._entries)
            Options().job({"rule": text}).open()
        except (Untranslatable, InputError) as reason:
            return None, str(reason)
        return text, None


AnyGame = Union[str, "os.PathLike[str]", Callable[..., Any], Game]


def duration(name: str, seconds: float) -> dict[str, int]:
    if not 0 < seconds < 10**18:
        raise InputError(f"`{name}` is a positive number of seconds, not {seconds!r}")
    return {"secs": int(seconds), "nanos": int(seconds % 1 * 1e9)}


def whole(name: str, number: int | None, least: int = 0, most: int = 2**64 - 1) -> int | None:
    if number is not None and not least <= index(number) <= most:
        raise InputError(f"`{name}` is a whole number from {least} to {most}")
    return None if number is None else index(number)


class Options(NamedTuple):
    """What every request takes."""

    misere: bool = False
    player: int | None = None
    set: Mapping[str, Any] | None = None
    timeout: float | None = None
    memory: int = 2048
    threads: int | None = None
    zero_based: bool = False
    layout: str | None = None

    def job(
        self, game: dict[str, str], function: Callable[..., object] | None = None, reach: int = ANY_NUMBER
    ) -> _native.Job:
        play = {"misere": bool(self.misere), "player": whole("player", self.player, 1, 2)}
        fields = {**game, **play, "zero_based": bool(self.zero_based), "layout": self.layout}
        limits = {
            "seconds": None if self.timeout is None else duration("timeout", self.timeout),
            "megabytes": whole("memory", self.memory, 1),
            # Calls are made one at a time anyway.
            "threads": 1 if function else whole("threads", self.threads, 1, 256),
            "reach": min(reach, ANY_NUMBER),
        }
        return _native.Job(json.dumps(fields), constant_texts(self.set or {}), json.dumps(limits), function)

    def run(self, game: AnyGame, request: Callable[[_native.Job], T], reach: int = USUAL_REACH) -> T:
        """The answer to `request`, which is made again with callbacks if the compiled functions fail."""
        global has_made_requests
        has_made_requests = True
        if isinstance(game, (str, os.PathLike)):
            name = os.fspath(game)
            return request(self.job({"rule" if "\n" in name.strip() else "game": name}))
        if not isinstance(game, Game):
            if not callable(game):
                raise TypeError(f"a game is a name, a path or a function, not {type(game).__name__}")
            if names_from_grundy(reachable([game])) & READERS:
                return request(self.job(_problem(game)))
            game = Game(game)
        try:
            if game._compile:
                return request(self.job({"rule": rule_text(game._entries)}))
        except Untranslatable:
            pass
        except InputError as error:
            # Python may do what the subset cannot, and otherwise its own traceback is the better message.
            if error.line is None and not error.message.startswith("rule.py"):
                raise
        return self._call_back(StandIn(game._entries, self.set), request, reach)

    def _call_back(self, stand_in: StandIn, request: Callable[[_native.Job], T], reach: int) -> T:
        swept = self._replace(set={name: stand_in.constants[name] for name in stand_in.swept})
        with stand_in.with_constants():
            while True:
                try:
                    return request(swept.job({"rule": stand_in.text()}, stand_in.call, reach))
                except Unforeseen:
                    pass
                except Error as error:
                    raise without_stand_in(error) from None


def _problem(main: Callable[..., Any]) -> dict[str, str]:
    """The problem file for a `main`, with the `moves`, `valid` and `start` of its module."""
    function = plain(main)
    assert function is not None
    scope = function.__globals__
    is_in_file = scope.get("main") is main and os.path.isfile(scope.get("__file__", ""))
    if is_in_file and "constants" in names_from_grundy(reachable([main])):
        # `constants` runs the top of the file again, which the present values do not tell.
        return {"game": scope["__file__"]}
    entries = {name: scope[name] for name in ("moves", "valid", "start") if callable(scope.get(name))}
    try:
        return {"rule": rule_text({**entries, "main": main})}
    except Untranslatable as reason:
        raise InputError(f"a whole problem has to be compiled, but {reason}") from None
