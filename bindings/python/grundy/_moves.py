"""What a rule yields besides positions, and the arithmetic that it may use."""

from __future__ import annotations

from collections import Counter
from enum import Enum
from itertools import count
from math import gcd
from typing import Any, NamedTuple


class Ending(Enum):
    """The result of the whole game, for the player to move."""

    WIN = "N"
    LOSS = "P"
    DRAW = "D"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


WIN, LOSS, DRAW = Ending.WIN, Ending.LOSS, Ending.DRAW


class Split(tuple[Any, ...]):
    def __repr__(self) -> str:
        return f"split({', '.join(map(repr, self))})"


class Gain(NamedTuple):
    points: int
    then: tuple[Any, ...]
    """What follows, or nothing if the game ends."""

    def __repr__(self) -> str:
        return f"gain({', '.join(map(repr, (self.points, *self.then)))})"


class Again(NamedTuple):
    then: Any

    def __repr__(self) -> str:
        return f"again({self.then!r})"


def split(*parts: Any) -> Split:
    """A sum of independent positions. With none, nothing is left."""
    return Split(parts)


def gain(points: int, *position: Any) -> Gain:
    """A move that scores `points`. With no position, the game ends."""
    if len(position) > 1:
        raise TypeError("gain() takes the points and one position; put several numbers in a tuple")
    return Gain(points, position)


def again(position: Any) -> Again:
    """A move after which the same player moves."""
    return Again(position)


# As bases of the Miller-Rabin test, these decide every number below 2^64.
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def is_prime(n: int) -> bool:
    """Whether n is prime. As in a rule file, it must fit 64 bits."""
    if n >= 1 << 64:
        raise OverflowError("is_prime, factors and divisors take numbers of up to 64 bits")
    if n < 2 or any(n % prime == 0 for prime in _SMALL_PRIMES):
        return n in _SMALL_PRIMES
    n = int(n)
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    return all(
        pow(base, (n - 1) >> twos, n) == 1
        or any(pow(base, (n - 1) >> shift, n) == n - 1 for shift in range(1, twos + 1))
        for base in _SMALL_PRIMES
    )


def _divisor(n: int) -> int:
    """A proper divisor of a composite number, by Pollard's rho method, in about n^(1/4) steps."""
    divisor, steps = next((prime for prime in _SMALL_PRIMES if n % prime == 0), n), count(1)
    while divisor == n:
        slow, fast, divisor, step = 2, 2, 1, next(steps)
        while divisor == 1:
            slow, fast = (slow * slow + step) % n, ((fast * fast + step) ** 2 + step) % n
            divisor = gcd(slow - fast, n)
    return divisor


def factors(n: int) -> list[int]:
    """The prime factors of n, ascending and repeated."""
    if n < 2 or is_prime(n):
        return [n] if n > 1 else []
    divisor = _divisor(int(n))
    return sorted(factors(divisor) + factors(n // divisor))


def divisors(n: int) -> list[int]:
    """The divisors of n, ascending, with 1 and n."""
    found = [1] if n > 0 else []
    for prime, most in Counter(factors(n)).items():
        found = [divisor * prime**power for divisor in found for power in range(most + 1)]
    return sorted(found)
