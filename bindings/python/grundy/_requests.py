"""The questions. Their arguments are the flags of the commands of the same names."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import NoAnswer
from ._game import ANY_NUMBER, USUAL_REACH, AnyGame, Options, duration, whole
from ._literals import parsed, position_text
from ._reports import Check, Counts, Discovery, Period, Submission, Verdict
from ._tables import Table


def solve(
    game: AnyGame,
    position: Any = "",
    *,
    all: bool = False,
    limit: int = 1000,
    explain: bool = False,
    conjecture: bool = False,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 60,
    memory: int = 2048,
    threads: int | None = None,
    zero_based: bool = False,
    layout: str | None = None,
) -> Verdict:
    """Who wins, the Grundy value and a winning move, or with `all` the first `limit` of them.

    The position is a number, a list of numbers that the game groups into components, a `split` of components, or a
    string as it is typed for the command.
    """
    text, most = position_text(position), whole("limit", limit, 1, 2**32 - 1) if all else None
    request = json.dumps({"position": text, "limit": most, "explain": bool(explain), "conjecture": bool(conjecture)})
    reach = max([USUAL_REACH, *map(int, re.findall(r"\d{1,19}", text))]) if conjecture else ANY_NUMBER
    options = Options(misere, player, set, timeout, memory, threads, zero_based, layout)
    answer = options.run(game, lambda job: job.solve(request), reach)
    return Verdict(parsed(answer.json), answer.text)


def table(
    game: AnyGame,
    to: int | None = None,
    *,
    position: Any = None,
    rows: int | None = None,
    piles: int | None = None,
    fold: int | None = None,
    losing: bool = False,
    summary: bool = False,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 60,
    memory: int = 2048,
    threads: int | None = None,
    zero_based: bool = False,
    layout: str | None = None,
) -> Table:
    """Every position whose numbers go from 0 to `to` inclusive, or all that play can reach from `position`."""
    sizes = {name: whole(name, size) for name, size in dict(to=to, rows=rows, piles=piles, fold=fold).items()}
    start = None if position is None else position_text(position)
    request = json.dumps({**sizes, "position": start, "losing": bool(losing), "summary": bool(summary)})
    options = Options(misere, player, set, timeout, memory, threads, zero_based, layout)
    return Table(options.run(game, lambda job: job.table(request), ANY_NUMBER))


def period(
    game: AnyGame,
    to: int | None = None,
    *,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 60,
    memory: int = 2048,
    threads: int | None = None,
) -> Period:
    """The least period of the values of a game of one number, among the heaps up to `to`."""
    request = json.dumps({"to": whole("to", to)})
    options = Options(misere, player, set, timeout, memory, threads)
    return Period(parsed(options.run(game, lambda job: job.period(request))))


def count(
    game: AnyGame,
    piles: int,
    to: int,
    *,
    from_: int = 1,
    unordered: bool = False,
    modulus: int | None = None,
    conjecture: bool = False,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 60,
    memory: int = 2048,
    threads: int | None = None,
    zero_based: bool = False,
    layout: str | None = None,
) -> Counts:
    """How many positions of `piles` numbers from `from_` to `to` are lost and won."""
    given = {"piles": piles, "to": to, "from": from_, "modulus": modulus}
    sizes = {name: whole(name, size) for name, size in given.items()}
    request = json.dumps({**sizes, "unordered": bool(unordered), "conjecture": bool(conjecture)})
    options = Options(misere, player, set, timeout, memory, threads, zero_based, layout)
    return Counts(parsed(options.run(game, lambda job: job.count(request), max(USUAL_REACH, from_))))


def discover(
    game: AnyGame,
    *,
    explain: bool = False,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 10,
    memory: int = 2048,
    threads: int | None = None,
) -> Discovery:
    """The formula behind a game or a problem, and with `explain` its proof. `found` tells whether there is one."""
    options = Options(misere, player, set, timeout, memory, threads)
    answer = options.run(game, lambda job: job.discover(bool(explain)))
    return Discovery(parsed(answer.json), answer.text)


def check(
    game: AnyGame,
    guess: str,
    *,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 10,
    memory: int = 2048,
    threads: int | None = None,
) -> Check:
    """Tests and tries to prove a Python expression: a condition for the losing positions, or the value."""
    options = Options(misere, player, set, timeout, memory, threads)
    fields = parsed(options.run(game, lambda job: job.check(guess)))
    return Check(fields, fields["summary"])


def emit(
    game: AnyGame,
    language: str = "cpp",
    *,
    search: bool = False,
    time_limit: float = 2,
    memory_limit: int = 256,
    format: str | None = None,
    words: str | Sequence[str] | None = None,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 28,
    memory: int = 2048,
    threads: int | None = None,
) -> Submission:
    """The whole submission for a problem file, or for the `main` of one.

    For a game it is the formula as code, which a `format` makes a whole program that prints `words`.
    """
    limits = {"time_limit": duration("time_limit", time_limit), "memory_limit": whole("memory_limit", memory_limit, 1)}
    output = {"language": language, "search": bool(search), "format": format, "words": _words(words)}
    request = json.dumps({**limits, **output})
    options = Options(misere, player, set, timeout, memory, threads)
    fields = parsed(options.run(game, lambda job: job.emit(request)))
    if "_call_back" in fields["text"]:
        raise NoAnswer("the program would need a function that is called back", "keep to the subset of rule files")
    return Submission(fields)


def judge(
    game: AnyGame,
    input: str,
    *,
    format: str | None = None,
    words: str | Sequence[str] | None = None,
    misere: bool = False,
    player: int | None = None,
    set: Mapping[str, Any] | None = None,
    timeout: float | None = 60,
    memory: int = 2048,
    threads: int | None = None,
    zero_based: bool = False,
    layout: str | None = None,
) -> str:
    """The output for the text of a judge's input: by the `main` of a problem, or else in a fixed `format`."""
    options = Options(misere, player, set, timeout, memory, threads, zero_based, layout)
    return options.run(game, lambda job: job.judge(input, format, _words(words)), ANY_NUMBER)


def _words(words: str | Sequence[str] | None) -> str | None:
    return words if words is None or isinstance(words, str) else ",".join(word.replace(",", r"\,") for word in words)
