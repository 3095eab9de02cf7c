"""The subset by example. Every assertion holds both in CPython and in a rule."""

import functools
import itertools
import math
import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import accumulate, chain, combinations, count, permutations, product, takewhile
from math import comb, gcd as common, isqrt
from operator import xor
from typing import Iterator, List

try:
    from math import prod
except ImportError:
    prod = None

Position = int | tuple[int, ...]
sys.setrecursionlimit(10**6)

# Integers
assert (-7 // 2, -7 % 4, 7 % -4, -3 >> 1, 1 << 62, ~5, 2**10, (-1) ** 101) == (-4, 1, -1, -2, 2**62, -6, 1024, -1)
assert divmod(-7, 2) == (-4, 1) and pow(3, 100, 7) == 4 and pow(3, -1, 7) == 5 and pow(2, 5, -7) == -3
assert (common(12, -18), math.lcm(4, 6, 10), isqrt(99), comb(10, 3), comb(3, 5), math.gcd()) == (6, 60, 9, 120, 0, 0)
assert prod([2, 3]) == 6 and (255).bit_length() == 8 and int.bit_count(-7) == 3 and list(map(int.bit_length, [0, 4])) == [0, 3]
assert 1 < 2 <= 2 != 3 and not 1 < 3 < 2 and True + True == 2 and (0 or 5) == 5 and (3 and []) == []
assert bin(11).count("1") == 3 and bin(-2) == "-0b10" and int(str(120)[::-1]) == 21 and int("101", 2) == 5
assert int("".join(sorted(str(312)))) == 123 and "1" in str(213) and 0x10 + 0b11 + 1_000 == 1019

# Sequences
row = [5, 1, 4, 1]
assert (row[-1], row[1:3], row[::-2], row[-9:9], row[3:1], row * 0, 2 * (1,)) == (1, [1, 4], [1, 1], row, [], [], (1, 1))
assert (row.index(1), row.index(1, 2), row.count(1), (*row[:1], *range(2), 7)) == (1, 3, 2, (5, 0, 1, 7))
assert (1, 2) < (1, 2, 0) < (1, 3) and [1] != (1,) and max((1, 2), (1, 3)) == (1, 3) and 4 not in range(1, 9, 2)
assert list(range(10)[8:1:-3]) == [8, 5, 2] and len(range(5, -5, -3)) == 4 and list(reversed(range(1, 4))) == [3, 2, 1]
alias = row
alias += (k for k in (7, 8))
row[1:3] = [0]
del row[0]
row.insert(-1, 3)
row.remove(1)
assert alias == [0, 7, 3, 8] and row.pop(0) == 0 and row.pop() == 8 and alias == [7, 3]
row *= 2
row[::2] = 1, 2
del row[1::2]
assert alias == [1, 2]
first, *middle, (x, y) = 1, 2, 3, (4, 5)
x, y = y, x + y
assert (first, middle, x, y) == (1, [2, 3], 5, 9)
grid = [[0] * 2 for _ in range(2)]
grid[1][0] += 3
assert grid == [[0, 0], [3, 0]] and list(zip(*grid)) == [(0, 3), (0, 0)] and sum(grid, []) == [0, 0, 3, 0]

# Sorting and choosing
pairs = [(2, 1), (1, 2), (2, 0), (1, 1)]
assert sorted(pairs) == [(1, 1), (1, 2), (2, 0), (2, 1)]
assert sorted(pairs, key=lambda p: p[0], reverse=True) == [(2, 1), (2, 0), (1, 2), (1, 1)]
assert min(pairs, key=sum) == (2, 0) and max(pairs, key=sum) == (2, 1) and max([], default=7) == 7
assert min(3, -4, key=abs) == 3 and max(*row, 0) == 2 and sum(row, start=10) == 13
pairs.sort(key=lambda p: -p[1])
assert pairs == [(1, 2), (2, 1), (1, 1), (2, 0)]

# Sets and dictionaries
odd = {k for k in range(9) if k % 2}
assert odd & {1, 2, 3} == {1, 3} and odd - {1} < odd and odd ^ {1, 2} == {2, 3, 5, 7} and not {1} <= {2}
assert odd.union([0], (2,)) >= {0, 2} and odd.isdisjoint(range(0, 9, 2)) and set().union(*[{1}, {2}]) == {1, 2}
assert list({100, 8, 3, 16, -1}) == [16, 3, 100, 8, -1] and frozenset([1, 2]) in {frozenset([2, 1])}
odd.discard(4)
odd |= {(1, 2)}
assert (1, 2) in odd and len(odd) == 5
squares = {k: k * k for k in (3, 1, 2)}
del squares[1]
squares[1] = 0
assert list(squares.items()) == [(3, 9), (2, 4), (1, 0)] and squares.get(7, -1) == -1
groups = defaultdict(list)
groups[1].append(2)
assert dict(groups) == {1: [2]} and Counter([1, 1, 2])[1] == 2 and Counter()[5] == 0

# Iterators
assert list(product(range(2), repeat=2)) == [(0, 0), (0, 1), (1, 0), (1, 1)] and list(product()) == [()]
assert list(combinations([1, 2, 3], 2)) == [(1, 2), (1, 3), (2, 3)] and list(combinations([1], 2)) == []
assert list(permutations([1, 2, 3]))[1:3] == [(1, 3, 2), (2, 1, 3)] and list(combinations([], 0)) == [()]
assert list(itertools.combinations_with_replacement((1, 2), 2)) == [(1, 1), (1, 2), (2, 2)]
assert list(accumulate(chain([1], (2, 3)))) == [1, 3, 6] and reduce(xor, [1, 2, 7], 0) == 4
assert list(takewhile(lambda k: k < 3, count())) == [0, 1, 2] and next(k for k in count(5) if k % 4 == 0) == 8
assert list(enumerate(filter(None, [0, 4]), start=1)) == [(1, 4)] and (bisect_left(row, 2), bisect_right(row, 2)) == (1, 2)
assert any(1 // k for k in (1, 0)) and not all(k for k in (0, 1)) and all([]) and next(iter(()), 3) == 3
lazy = (k for k in range(5))
assert 2 in lazy and list(lazy) == [3, 4] and list(lazy) == []


# Functions
def scale(value: int, factor=2, *rest, offset=0) -> int:
    return value * factor + sum(rest) + offset


def counter():
    total = 0

    def add(amount=1):
        nonlocal total
        total += amount
        return total

    return add


@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@functools.lru_cache(maxsize=None)
def paths(a, b=1):
    return 1 if a == 0 or b == 0 else paths(a - 1, b) + paths(a, b=b - 1)


def partitions(n, most=None) -> Iterator[List[int]]:
    if n == 0:
        yield []
        return
    for part in range(n if most is None else min(n, most), 0, -1):
        yield from ([part] + rest for rest in partitions(n - part, part))


def search(items):
    for item in items:
        if (twice := 2 * item) > 4:
            break
    else:
        twice = None
    return twice


def bump():
    global calls
    calls += 1


def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)


calls = 0
bump()
tick = counter()
assert (scale(3), scale(3, 1, 5, 6, offset=1), scale(factor=0, value=1), scale(*(1, 4))) == (6, 15, 0, 4)
assert (tick(), tick(5), counter()(), calls, fibonacci(90), paths(20, 20)) == (1, 6, 1, 1, 2880067194370816120, comb(40, 20))
assert len(list(partitions(12))) == 77 and search([1, 3]) == 6 and search([]) is None and depth(5000) == 5000
assert [f() for f in [lambda: k for k in range(2)]] == [1, 1] and [f() for f in [lambda k=k: k for k in range(2)]] == [0, 1]
assert [last := k for k in range(3)] and last == 2 and isinstance(row, (tuple, list)) and not isinstance(1, tuple)

assert set.intersection(*[{1, 2}, {2, 3}]) == {2} and set.difference({1, 2}, [2]) == {1}
assert list(map(frozenset.union, [frozenset([1])], [[2]])) == [frozenset([1, 2])]

# Enough garbage for many collections, around something that must survive them.
kept = [(k, [k]) for k in range(3000)]
assert sum(len([tuple(kept[k : k + 9]) for k in range(50)]) for _ in range(200)) == 10000
assert all(k == inner[0] for k, inner in kept)


def moves(n):
    return []


import random
from math import sqrt


def main():
    print(f"{sqrt(random.random()) / 2} is never compiled")


if __name__ == "__main__":
    main()
