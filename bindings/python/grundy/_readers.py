"""The readers of a problem file, on standard input."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections import Counter, deque
from graphlib import CycleError, TopologicalSorter
from typing import Any, TextIO

from ._errors import InputError

READERS = {"read", "read_list", "read_word", "read_tree", "read_edges", "more"}


class Words:
    """The words of a stream. A line is read only when it is needed, so that one can type the input."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.ahead: deque[tuple[str, int]] = deque()
        self.lines_read = 0
        self.line = 1
        self.totals: Counter[Any] = Counter()

    def peek(self, count: int) -> list[str]:
        while len(self.ahead) < count and (text := self.stream.readline()):
            self.lines_read += 1
            self.ahead.extend((word, self.lines_read) for word in text.strip("\ufeff\x1a").split())
        return [self.ahead[place][0] for place in range(min(count, len(self.ahead)))]

    def take(self, what: str) -> str:
        self.require(bool(self.peek(1)), f"expected {what}, but the input has ended")
        word, self.line = self.ahead.popleft()
        return word

    def integer(self, low: int, high: int) -> int:
        what = f"a number from {low} to {high}"
        word = unicodedata.normalize("NFKC", self.take(what))
        fits = re.fullmatch(r"[-+]?[0-9]{1,100}", word) and low <= int(word) <= high
        self.require(bool(fits), f"expected {what}, but found {word[:40]!r}")
        return int(word)

    def add(self, amount: int, most: int | None, what: str, is_condition: bool = False) -> None:
        """Counts towards the total of the call of a reader that led here."""
        if most is not None:
            caller = sys._getframe(2)
            # CPython compiles the condition of a `while` twice.
            call = (caller.f_code, caller.f_lineno, None if is_condition else caller.f_lasti)
            self.totals[call] += amount
            self.require(self.totals[call] <= most, f"{what} is over {most}")

    def require(self, holds: bool, complaint: str) -> None:
        if not holds:
            raise InputError(f"line {self.line}: {complaint}", line=self.line)


current: Words | None = None


def words() -> Words:
    """Those of `sys.stdin`, from the beginning if that has been replaced."""
    global current
    if current is None or current.stream is not sys.stdin:
        current = Words(sys.stdin)
    return current


def read(low: int, high: int, total: int | None = None, end: str = "\n") -> int:
    """An integer. `total` bounds the sum of all that this call reads."""
    number = words().integer(low, high)
    words().add(number, total, "the total of this number")
    return number


def read_list(
    n: int, low: int, high: int, distinct: bool = False, ascending: bool = False, end: str = "\n"
) -> list[int]:
    """A list of n integers."""
    source = words()
    numbers = [source.integer(low, high) for _ in range(n)]
    source.require(not distinct or len(set(numbers)) == len(numbers), "the numbers must be distinct")
    source.require(not ascending or sorted(numbers) == numbers, "the numbers must ascend")
    return numbers


def read_word(
    alphabet: str, shortest: int, longest: int | None = None, total: int | None = None, end: str = "\n"
) -> str:
    """A string with no spaces. With no `longest`, it has exactly `shortest` letters."""
    source, longest = words(), shortest if longest is None else longest
    what = f"a word of {shortest} to {longest} letters from {alphabet!r}"
    word = source.take(what)
    fits = shortest <= len(word) <= longest and set(word) <= set(alphabet)
    source.require(fits, f"expected {what}, but found {word[:40]!r}")
    source.add(len(word), total, "the total length of this word")
    return word


def read_edges(n: int, m: int, acyclic: bool = False, first: int = 1) -> list[tuple[int, int]]:
    """m edges with no loop and no repeated pair. With `acyclic` they are directed, and form no cycle."""
    source, edges, seen = words(), [], set()
    order: TopologicalSorter[int] = TopologicalSorter()
    for _ in range(m):
        u, v = source.integer(first, first + n - 1), source.integer(first, first + n - 1)
        source.require(u != v and (u, v) not in seen, f"the edge {u} {v} is a loop, or repeats another")
        seen |= {(u, v), (v, u)}
        edges.append((u, v))
        if acyclic:
            order.add(v, u)
    try:
        order.prepare()
    except CycleError:
        source.require(False, "the edges form a cycle")
    return edges


def read_tree(n: int, first: int = 1) -> list[tuple[int, int]]:
    """n - 1 edges that form a tree."""
    edges = read_edges(n, n - 1, first=first)
    neighbours: dict[int, list[int]] = {}
    for u, v in edges:
        neighbours.setdefault(u, []).append(v)
        neighbours.setdefault(v, []).append(u)
    unvisited, reached = [first], set()
    while unvisited:
        reached.add(unvisited[-1])
        unvisited += neighbours.pop(unvisited.pop(), [])
    words().require(len(reached) == n, "the edges form no tree")
    return edges


def more(until: str | None = None, most: int | None = None) -> bool:
    """Whether another case follows. It is false at the end of the input, and at the words `until`, which it skips."""
    source, last = words(), (until or "").split()
    if last and source.peek(len(last)) == last:
        for _ in last:
            source.take("the end")
        return False
    follows = bool(source.peek(1))
    source.add(follows, most, "the number of cases", is_condition=True)
    return follows
