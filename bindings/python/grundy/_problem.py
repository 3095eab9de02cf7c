"""The questions of a problem file. The library searches, and calls the file's own `moves` for each position."""

from __future__ import annotations

import ast
import linecache
import sys
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any

from . import _native
from ._callback import StandIn, Unforeseen
from ._errors import InputError
from ._functions import clear_caches
from ._game import Options
from ._literals import arguments, parsed, sum_text
from ._moves import WIN, Again, Ending, Split

State = tuple[Any, ...]


class _Raised(BaseException):
    """Carries an exception of `moves` past the library, which would try to read the position in another way."""


class _Search:
    """What is known about the game of one module, until `moves` or a constant changes."""

    def __init__(self, scope: dict[str, Any]) -> None:
        if not callable(scope.get("moves")):
            raise InputError("a question needs a function `moves` in the module that asks it")
        self.scope, self.moves = scope, scope["moves"]
        self.stand_in = StandIn({"moves": self.moves})
        self.jobs: dict[tuple[int, bool], _native.Job] = {}

    def is_current(self, scope: dict[str, Any]) -> bool:
        read = self.stand_in.read.items()
        return scope.get("moves") is self.moves and all(scope.get(name, value) is value for name, value in read)

    def states(self, position: State) -> list[State]:
        is_sum = len(position) == 1 and isinstance(position[0], Split)
        named = list(map(arguments, position[0])) if is_sum else [position]
        start = self.scope.get("start")
        return [arguments(start(*_frozen(part))) for part in named] if callable(start) else named

    def ask(self, states: list[State], player: int, misere: bool) -> dict[str, Any]:
        if player not in (0, 1):
            raise InputError(f"`player` is 0 or 1, not {player!r}")
        key = (int(player), bool(misere))
        while True:
            # A job that has raised is of no more use, and so goes back only afterwards.
            options = Options(misere=key[1], player=key[0] + 1)
            job = self.jobs.pop(key, None) or options.job({"rule": self.stand_in.rule_of_states()}, self._call)
            try:
                verdict: dict[str, Any] = parsed(job.ask(sum_text(states)))
            except Unforeseen:
                self.jobs.clear()
                continue
            except _Raised as raised:
                error = raised.args[0]
                break
            self.jobs[key] = job
            return verdict
        raise error

    def _call(self, *given: Any) -> Iterator[Any]:
        try:
            yield from self.stand_in.call(*given)
        except Exception as error:
            raise _Raised(error) from None


def _frozen(item: Any) -> Any:
    if isinstance(item, (tuple, list)):
        return tuple(map(_frozen, item))
    return frozenset(item) if isinstance(item, set) else item


_last: _Search | None = None
# The values that `constants` has given, by the module.
_set: dict[int, dict[str, Any]] = {}


def _search() -> _Search:
    """That of the module which asked the question."""
    global _last
    scope = sys._getframe(2).f_globals
    if _last is None or _last.scope is not scope or not _last.is_current(scope):
        _last = _Search(scope)
    return _last


def outcome(*position: Any, player: int = 0, misere: bool = False) -> Ending:
    """WIN, LOSS or DRAW, for the player to move."""
    search = _search()
    return Ending(search.ask(search.states(position), player, misere)["outcome"])


def wins(*position: Any, player: int = 0, misere: bool = False) -> bool:
    """Whether the player to move wins."""
    search = _search()
    return Ending(search.ask(search.states(position), player, misere)["outcome"]) is WIN


def value(*position: Any, player: int = 0, misere: bool = False) -> int:
    """The Grundy value."""
    search = _search()
    found: int | None = search.ask(search.states(position), player, misere)["value"]
    if found is None:
        raise InputError("this position has no Grundy value", "`wins` and `outcome` answer for every game")
    return found


def score(*position: Any, player: int = 0, misere: bool = False) -> int:
    """The points of the player to move less the opponent's, with best play."""
    search = _search()
    if "gain" not in search.stand_in.kinds:
        search.stand_in.kinds.add("gain")
        search.jobs.clear()
    return int(search.ask(search.states(position), player, misere).get("score", 0))


def winning_moves(*position: Any, player: int = 0, misere: bool = False) -> list[Any]:
    """What `moves` yields for the winning moves, in its order."""
    search = _search()
    states = search.states(position)
    if len(states) != 1:
        raise InputError("`winning_moves` takes one position, not a sum")
    if "score" in search.ask(states, player, misere):
        raise InputError(
            "a scoring game has only a score", "ask `score(...)`, or `wins(...)` for whether that is above 0"
        )
    moves = search.moves(*_frozen(states[0]), **({"player": player} if search.stand_in.is_partizan else {}))
    return [move for move in list(() if moves is None else moves) if _is_winning(search, move, player, misere)]


def _is_winning(search: _Search, move: Any, player: int, misere: bool) -> bool:
    if isinstance(move, Ending):
        return move is WIN
    stays = isinstance(move, Again)
    left = move.then if stays else move
    states = list(map(arguments, left if isinstance(left, Split) else [left]))
    return bool(search.ask(states, player if stays else 1 - player, misere)["outcome"] == ("N" if stays else "P"))


def constants(**values: Any) -> None:
    """Gives constants of the file other values, and runs its top again so that those computed from them follow."""
    global _last
    scope = sys._getframe(1).f_globals
    given = _set.setdefault(id(scope), {})
    if all(name in given and scope.get(name) is given[name] == item for name, item in values.items()):
        return
    given.update(deepcopy(values))
    scope.update(given)
    _last = None
    clear_caches(list(scope.values()))
    # A notebook has no top to run again.
    file = scope.get("__file__") or getattr(scope.get("__loader__"), "path", None)
    for statement in _top(file, "".join(linecache.getlines(file))) if file else []:
        exec(statement, scope)
        scope.update(given)


@lru_cache(maxsize=8)
def _top(file: str, source: str) -> list[CodeType]:
    """The statements of a file, without those that would start `main` again."""

    def starts_main(statement: ast.stmt) -> bool:
        names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        return not isinstance(statement, (ast.FunctionDef, ast.ClassDef)) and bool(
            names & {"main", "__name__", "constants"}
        )

    kept = [statement for statement in ast.parse(source, file).body if not starts_main(statement)]
    return [compile(ast.Module([statement], []), file, "exec") for statement in kept]
