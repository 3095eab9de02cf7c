from __future__ import annotations

import sys
#@if recursion
import threading
#@end
#@if constants
from copy import deepcopy
#@end
#@if lcm | gcd
import math
#@end
#@if pairwise
import itertools
#@end
#@if cache | lcm | gcd
import functools
#@end
#@if lcm | gcd | pairwise | cache

# What Python 3.8 lacks.
#@end
#@if lcm | gcd
if not hasattr(math, "lcm"):
    gcd_of_two = math.gcd
    math.gcd = lambda *numbers: functools.reduce(gcd_of_two, numbers, 0)
    math.lcm = lambda *numbers: functools.reduce(lambda a, b: abs(a * b) // (gcd_of_two(a, b) or 1), numbers, 1)
#@end
#@if pairwise
if not hasattr(itertools, "pairwise"):
    itertools.pairwise = lambda items: (lambda a, b: zip(a, itertools.islice(b, 1, None)))(*itertools.tee(items))
#@end
#@if cache
if not hasattr(functools, "cache"):
    functools.cache = functools.lru_cache(maxsize=None)
    functools.__all__.append("cache")
#@end
#@if recursion

sys.setrecursionlimit(10**6)
#@end

# The words of the input, the next one last.
input_words = sys.stdin.buffer.read().split()[::-1]
#@if read


def read(low: int, high: int, total: int | None = None, end: str = "\n") -> int:
    return int(input_words.pop())
#@end
#@if read_list


def read_list(n: int, low: int, high: int, distinct: bool = False, ascending: bool = False, end: str = "\n") -> list:
    return [int(input_words.pop()) for _ in range(n)]
#@end
#@if read_word


def read_word(alphabet: str, shortest: int, longest: int | None = None, total: int | None = None, end: str = "\n") -> str:
    return "" if (longest or shortest) == 0 else input_words.pop().decode()
#@end
#@if read_edges | read_tree


def read_edges(n: int, m: int, acyclic: bool = False, first: int = 1) -> list:
    return [(int(input_words.pop()), int(input_words.pop())) for _ in range(m)]
#@end
#@if read_tree


def read_tree(n: int, first: int = 1) -> list:
    return read_edges(n, n - 1)
#@end
#@if more


def more(until: str | None = None, most: int | None = None) -> bool:
    closing = (until or "").encode().split()[::-1]
    if closing and input_words[-len(closing):] == closing:
        del input_words[-len(closing):]
        return False
    return bool(input_words)
#@end
#@if outcome_names


class Outcome:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


WIN, LOSS, DRAW = Outcome("WIN"), Outcome("LOSS"), Outcome("DRAW")
#@end
#@if split


class Split(tuple):
    """Independent positions."""


def split(*parts: object) -> Split:
    if Split in map(type, parts):
        return Split(inner for part in parts for inner in (part if type(part) is Split else (part,)))
    return Split(parts)
#@end
#@if gain


class Gain(tuple):
    """The points of a move, and what follows it."""


GAME_OVER = object()


def gain(points: int, position: object = GAME_OVER) -> Gain:
    return Gain((points, position))
#@end
#@if again


class Again:
    """A move after which the same player goes on."""

    def __init__(self, position: object) -> None:
        self.position = position


again = Again
#@end
#@if divisors


def divisors(n: int) -> list:
    found = [1]
    previous = count = 0
    for prime in factors(n):
        count = count if prime == previous else len(found)
        found += [divisor * prime for divisor in found[-count:]]
        previous = prime
    return sorted(found)
#@end
#@if factors | divisors


def factors(n: int) -> list:
    found = []
    trial = 2
    while trial * trial <= n:
        if n % trial:
            trial += 1 + (trial > 2)
        else:
            found.append(trial)
            n //= trial
    return found + [n] * (n > 1)
#@end
#@if is_prime


def is_prime(n: int) -> bool:
    """The Miller-Rabin test, with bases that make it exact for 64 bits."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    for base in bases:
        if n % base == 0:
            return n == base
    if n < 41 * 41:
        return n > 1
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in bases[:4] if n < 3215031751 else bases:
        power = pow(base, (n - 1) >> twos, n)
        if power != 1 and all(pow(power, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True
#@end
#@if .bit_count


def int_bit_count(n: int) -> int:
    return bin(n).count("1")
#@end
#@if .removeprefix


def str_removeprefix(text: str, prefix: str) -> str:
    return text[len(prefix):] if text.startswith(prefix) else text
#@end
#@if .removesuffix


def str_removesuffix(text: str, suffix: str) -> str:
    return text[:len(text) - len(suffix)] if text.endswith(suffix) else text
#@end
#@if constants


given_constants = {}


def constants(**values: object) -> None:
    if any(name not in given_constants or given_constants[name] != values[name] for name in values):
        given_constants.update(deepcopy(values))
#@if derived
        define_constants()
#@else
        globals().update(given_constants)
#@end
#@if asks
        forget_answers()
#@end
#@end
