"""Prints random rules over shared containers, strings and generators, as generate.py does: containers.py SEED COUNT.

They aim at what a translation to values may get wrong: two names for one list, a change in the middle of an expression,
and jumps out of a generator. Positions at which CPython fails are left out.
"""

import random
import re
import sys
import warnings
from types import FrameType

warnings.simplefilter("ignore")

# In a template, $I is an integer, $N a small one, $B a condition, $L a list, $R a list of lists, $W a string, $F a
# frozenset, $O an integer or None, $P a list of pairs and $E any iterable of integers.
GRAMMAR = {
    "N": ("0; 1; 2; -1; (a % 2)", "($I % 2); ($I % 3 - 1)"),
    "I": (
        "a; b; x; y; 1; 3; (-2)",
        """($I + $I); ($I - $I); ($I * $N); ($I // 3); ($I % 5); ($I >> $I % 4); len($L); $L[$N]; $R[$N][0]; digest($E); bump()
        push($L, $I); l.pop(); d.get($N, $I); d.setdefault($N, $I); len($W); ord(($W + "z")[$N % 1]); $W.count($W); len($F)
        sum($F); max($F, default=$I); ($O or $I); ($I if $B else $I); next((v for v in $E if v > $N), $I); min($I, $I, $I)
        sum(p * q for p, q in $P); max([$I, *$E], key=lambda v: v % 3); depth($L, $N); $W.find($W); (y := $I)
        int(min($I, inf + $I) > $I); reduce(lambda p, q: p * 2 + q, $E, $I); counts[$N]; len(near[$N])""",
    ),
    "B": (
        "(a < b); (x == y); True",
        """($I < $I); ($I < $I <= $I); ($B and $B); ($B or $B); (not $L); ($I in $E); ($L == $L); ($L < $L); ($W < $W); ($W in $W)
        ($O is None); ($O == $I); ($F <= $F); ($N in $F); ($N in d); any(v > $I for v in $E); all(v for v in $E); ($L in $R)
        (($N, $N) in $P); $W.startswith($W); ($W[$N:] == $W)""",
    ),
    "L": (
        "l; m; [a, b]; rows[0]",
        """($L + $L); $L[:]; $L[$N:]; $L[::-1]; $L[::2]; list($E); sorted($E); [$I, $I]; same($L); ($L if $B else $L); $R[$N]
        [v + $I for v in $E]; sorted($E, key=abs, reverse=$B); ([$I] * 2); near[$N]; pair($I)[$N]; ($L or [1])""",
    ),
    "R": ("rows", "[$L, $L]; rows[:]; [row[:] for row in $R]; ([$L] * 2); ($R + [$L]); [[v] for v in $E]; sorted($R)"),
    "W": (
        "w; 'ab'; 'b'; ''",
        """($W + $W); $W[$N:]; $W[::-1]; str($I); f"{x}-{w}"; $W.replace($W, $W); "".join(sorted($W)); ($W * $N); str($L)
        $W.join(map(str, $E)); max($W, $W); $W.upper(); bin($I)""",
    ),
    "F": ("f; frozenset()", "frozenset($E); ($F | {$I}); ($F - {$N}); ($F & $F); ($F ^ $F); $F.union($E)"),
    "O": ("o; None", "$I; d.get($N); ($O if $B else $O); first($L, $I)"),
    "P": ("[(a, b)]", "list(zip($E, $E)); list(enumerate($E)); list(d.items()); list(combinations($L[:3], 2)); list(pairwise($E))"),
    "E": (
        "l[:]; (a, 2, b); range(3)",
        """$L[:]; sorted($F); range($I % 4); reversed($L[:]); upto($I % 4); (v * 2 for v in $E); map(abs, $E); chain($E, $E)
        list(d); list(d.values()); flatten($R); accumulate($E); islice(count($N), 3); filter(None, $E); walk($I % 3)""",
    ),
}
SIMPLE = """x = $I; y += $I; x, y = y, $I; l = $L; m = $L; l, m = m, l; l.append($I); m.append($I); l += $L[:2]; l[$N] = $I
    m[$N] += $I; l[0], l[-1] = l[-1], l[0]; l.sort(); m.reverse(); l.insert($N, $I); del l[$N:]; l[:1] = $L; rows = $R
    rows.append($L); rows[$N] = $L; rows[$N].append($I); rows[0][0] = $I; w = $W[:6]; w += $W[:2]; f = $F; o = $O; d[$N] = $I
    d.pop($N, 0); counts[$N] += $I; near[$N].append($I); x, *m = $I, *$E; push($L, $I); l[x % 2], x = $I, $I
    yield $I, 0; yield $I, $I; yield digest($L), 1; yield digest(map(ord, $W)), 2; yield digest(flatten($R)), 3
    yield from ((v, 4) for v in $E); yield int($B), 5"""
HEADS = """if $B:; if $B:; for x in $E:; for v in l:; for row in rows:; for x, y in $P:; for i, row in enumerate(rows):
    for v in upto($I % 4):; for v, u in zip(walk(2), $E):; for row in (l, m):"""
START = """from collections import Counter, defaultdict
from functools import reduce
from itertools import accumulate, chain, combinations, count, islice, pairwise
from math import inf
def digest(items):
    total = 7
    for item in items:
        total = (total * 31 + item) % 1000003
    return total
def same(items):
    return items
def push(items, v):
    if len(items) < 9:
        items.append(v)
    return len(items)
def pair(v):
    return [v], [v, 1]
def first(items, least):
    for v in items:
        if v >= least:
            return v
def depth(items, i):
    return 0 if not 0 <= i < len(items) else items[i] + depth(items, i + 1)
def upto(n):
    yield n
    for v in range(n):
        if v == 2:
            return
        yield v
def walk(n):
    yield n
    for v in range(n):
        yield from walk(v)
def flatten(rows):
    for row in rows[:]:
        yield from row[:]
def moves(a, b):
    x, y, o, w, f, ticks = a - b, 2, None, "abba", frozenset((a, 1)), 0
    l, m, rows, d, counts, near = [a, 1, b], [5, b], [[a, 4], [b]], {1: a}, Counter(), defaultdict(list)
    def bump():
        nonlocal ticks, x
        ticks, x = ticks + 1, x + 1
        return ticks
"""
END = """    yield digest(l), digest(m)
    yield digest(flatten(rows)), digest(d.values())
    yield digest((x, y, ticks, o or 0, len(w), sum(f))), digest(flatten(list(near.values())))
"""


def choose(options: str) -> str:
    return random.choice([option.strip() for option in options.replace("\n", ";").split(";")])


def expand(template: str, depth: int) -> str:
    def one(found: re.Match[str]) -> str:
        leaves, branches = GRAMMAR[found[1]]
        return expand(choose(leaves if random.random() > depth / 3 else branches), depth - 1)

    return re.sub(r"\$(\w)", one, template)


def block(indent: int, count: int, in_loop: bool, has_row: bool) -> list[str]:
    lines: list[str] = []
    for _ in range(count):
        margin, kind = "    " * indent, random.random()
        if kind < 0.25 and indent < 3:
            head = choose(HEADS)
            lines.append(margin + expand(head, 2))
            lines += block(indent + 1, random.randint(1, 3), in_loop or "for" in head, has_row or "row " in head)
            if random.random() < 0.2:
                lines += [margin + "else:", *block(indent + 1, 1, in_loop, has_row)]
        elif kind < 0.4 and in_loop:
            lines.append(margin + expand("if $B: " + random.choice(["break", "continue"]), 1))
        elif kind < 0.6 and has_row:
            lines.append(margin + expand(choose("push(row, $I); row[0] += 1; yield digest(row), 6; l = row; row.sort()"), 2))
        else:
            lines.append(margin + expand(choose(SIMPLE), 3))
    return lines


class TooLong(Exception):
    """A loop that feeds itself may never end."""


def moves(text: str, a: int, b: int) -> str | None:
    names: dict[str, object] = {}
    steps = iter(range(1000))

    def trace(frame: FrameType, *_: object) -> object:
        # An exception in another generator may be swallowed as that is closed, and the tracing would end with it.
        if frame.f_code.co_name != "moves":
            return None
        if next(steps, None) is None or any(len(it) > 99 for it in frame.f_locals.values() if isinstance(it, (list, str))):
            raise TooLong
        return trace

    try:
        exec(text, names)
        sys.settrace(trace)
        return " ".join(f"1 {int(x)} {int(y)}" for x, y in eval("moves", names)(a, b))
    except (TooLong, SyntaxError, LookupError, ValueError, RuntimeError, OverflowError):
        return None
    finally:
        sys.settrace(None)


def rule() -> str:
    while True:
        text = START + "".join(line + "\n" for line in block(1, 4, False, False)) + END
        found = {(a, b): moves(text, a, b) for a, b in [(0, 0), (3, 8), (-7, 2), (4, 1)]}
        if sum(words is not None for words in found.values()) > 1:
            return text + "".join(f"#> {a} {b}: {words}\n" for (a, b), words in found.items() if words is not None)


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    for _ in range(int(sys.argv[2])):
        print(rule() + "\f")
