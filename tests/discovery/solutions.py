"""The known solution of each rule in rules/, and the positions at which a guess is compared with it."""

import random
from dataclasses import dataclass
from functools import reduce
from math import gcd, isqrt
from operator import xor
from typing import Callable, Optional, Sequence

random.seed(1)


@dataclass
class Solution:
    probes: Sequence
    value: Optional[Callable] = None
    losing: Optional[Callable] = None
    sweep: Sequence = ()
    trials: Sequence = ({},)  # constants outside the sweep


def around(*centres, radius=30):
    return [(n,) for centre in centres for n in range(max(centre - radius, 0), centre + radius)]


def near(*centres):
    pairs = [(a + x, b + y) for a, b in centres for x in range(-4, 5) for y in range(-4, 5) if min(a + x, b + y) >= 0]
    return pairs + [(b, a) for a, b in pairs]


def factors(n):
    found, p = [], 2
    while p * p <= n:
        while n % p == 0:
            found.append(p)
            n //= p
        p += 1
    return found + [n] * (n > 1)


FAR = around(0, 10**6, 2**31, 10**12, 2**59)
PAIRS = near((3, 3), (0, 10**9), (10**9, 10**9), (12345, 10**12), (701408733, 1134903170))
LISTS = [
    tuple(low + random.randrange(span) for _ in range(random.randint(1, 14)))
    for low, span in ((0, 3), (1, 2), (1, 4), (1, 12), (1, 60), (10**9, 3), (0, 10**9))
    for _ in range(150)
]
TWINS = LISTS + [tuple(random.sample(2 * piles, 2 * len(piles))) for piles in LISTS]
TRIPLES = [(a, b, (a ^ b) + c) for a, b in PAIRS for c in (0, 1, 2)]
FACTORED = around(0, 10**6, 2**30, 6**9)
SETS = [tuple(sorted(set(piles))) for piles in LISTS]


def one_two_k(n, K):
    n = n if K % 3 else n % (K + 1)
    return 3 if K % 3 == 0 and n == K else n % 3


def at_most_half(n):
    return at_most_half(n // 2) if n % 2 else n // 2


def euclid(a, b):
    a, b = sorted((a, b))
    return a < b and b * b < a * b + a * a


def odd_divisor(n):
    primes = factors(n)
    return n == 1 or n > 2 and (set(primes) == {2} or len(primes) == 2 and primes[0] == 2)


def sequential_nim(*piles):
    return next(i for i, pile in enumerate(piles) if pile > 1 or i == len(piles) - 1) % 2 == 1


def georgia_and_bob(*coins):
    gaps = [b - a - 1 for a, b in zip((0, *coins), coins)]
    return reduce(xor, gaps[::-2])


def multiplication(n):
    while n > 18:
        n = -(-n // 18)
    return n > 9


def lieges(n, K):
    if K % 2 == 0:
        return n if n < 3 else 1 - n % 2
    return (0, 1, 0, 1, 2)[n] if n < 5 else 0 if n % 2 else 2 if lieges(n // 2, K) == 1 else 1


def wide_pair(m, K):
    a = ((1 - K) * m + isqrt(((K + 1) ** 2 + 4) * m * m)) // 2
    return a, a + (K + 1) * m


def circle(d, K):
    steps = isqrt(d * d // (2 * K * K))
    return (steps**2 + (steps + 1) ** 2) * K * K > d * d


def candy_piles(*piles):
    piles = sorted(piles, reverse=True)
    i = sum(pile > place for place, pile in enumerate(piles)) - 1
    return (piles[i] - i) % 2 == 1 and sum(pile > i for pile in piles[i:]) % 2 == 1


def doubling(n):
    x, turn = 1, 0
    while x <= n:
        x, turn = 2 * x + (n.bit_length() + turn) % 2, turn + 1
    return turn % 2 == 1


def merge_piles(*piles):
    ones = piles.count(1)
    others = sum(piles) + len(piles) - 2 * ones - 1
    return ones % 3 == 0 if others <= 2 else ones % 2 == 0 and others % 2 == 0


def take_powers(n, K):
    n = n if K % 2 else n % (K + 1)
    return 2 if K % 2 == 0 and n == K else n % 2


def everything_nim(*piles):
    sizes = sorted(set(piles))
    return sequential_nim(*(b - a for a, b in zip((0, *sizes), sizes)))


def decrementing(*numbers):
    odd = [n for n in numbers if n % 2]
    if (len(numbers) - len(odd)) % 2 or len(odd) > 1 or odd == [1]:
        return (len(numbers) - len(odd)) % 2 == 0
    even = [n - n % 2 for n in numbers]
    return not decrementing(*(n // gcd(*even) for n in even))


def chess_piece(n, m, K):
    low = min(n, m)
    if low % (K + 1) == K:
        return False
    return (n + m + (K > 1) * (low // (K + 1))) % 2 == 0


def paired(*piles):
    return sorted(piles)[::2] == sorted(piles)[1::2]


def prime_twice(n):
    primes = factors(n)
    return reduce(xor, (primes.count(p) % 3 for p in set(primes)), 0)


THREE_TIMES = [1]
while THREE_TIMES[-1] < 10**18:
    THREE_TIMES.append(THREE_TIMES[-1] + next(x for x in THREE_TIMES if 3 * x >= THREE_TIMES[-1]))

SOLUTIONS = {
    "one_two_k": Solution(FAR, value=one_two_k, sweep=["K=3..12"], trials=[{"K": 99}, {"K": 100}]),
    "at_most_half": Solution(FAR, value=at_most_half),
    "euclid": Solution(PAIRS, losing=euclid),
    "alice_and_brown": Solution(PAIRS, losing=lambda x, y: abs(x - y) <= 1),
    "odd_divisor": Solution(FACTORED, losing=odd_divisor),
    "sequential_nim": Solution(LISTS, losing=sequential_nim),
    "other_pile": Solution(LISTS, losing=lambda *a: 2 * max(a) <= sum(a) and sum(a) % 2 == 0),
    "swap_game": Solution(LISTS, losing=lambda *a: a[0] == min(a)),
    "thanos_nim": Solution(LISTS, losing=lambda *a: 2 * a.count(min(a)) > len(a)),
    "georgia_and_bob": Solution(SETS, value=georgia_and_bob),
    "multiplication": Solution(FAR + around(18**9, 9 * 18**9), losing=multiplication),
    "lieges": Solution(FAR, value=lieges, sweep=["K=1..6"], trials=[{"K": 99}, {"K": 100}]),
    "three_way_split": Solution(FAR, value=lambda n: n and n + (n % 8 == 7) - (n % 8 == 0)),
    "wide_wythoff": Solution(
        near(*(wide_pair(m, 17) for m in (0, 5, 10**4, 10**15))),
        losing=lambda a, b, K: tuple(sorted((a, b))) == wide_pair(abs(a - b) // (K + 1), K),
        sweep=["K=0..4"],
        trials=[{"K": 17}],
    ),
    "knight": Solution(PAIRS, losing=lambda x, y: x % 4 in (1, 2) and y % 4 in (1, 2)),
    "circle": Solution(FAR, losing=circle, sweep=["K=1..5"], trials=[{"K": 37}]),
    "distinct_numbers": Solution(SETS, losing=lambda *a: a[-1] - a[-2] == 1 and (a[-1] - len(a)) % 2 == 1),
    "candy_piles": Solution(LISTS, losing=candy_piles),
    "doubling": Solution(FAR + around(2**41 // 3, 2**42 // 3, 2**43 // 3), losing=doubling),
    "merge_piles": Solution(LISTS, losing=merge_piles),
    "last_coin_loses": Solution(
        FAR, losing=lambda n, P, Q: 1 <= n % (P + Q) <= P, sweep=["P=1..3", "Q=3..7"], trials=[{"P": 17, "Q": 60}]
    ),
    "take_powers": Solution(FAR, value=take_powers, sweep=["K=2..9"], trials=[{"K": 28}, {"K": 99}]),
    "never_twice": Solution(FAR, value=lambda n: (isqrt(8 * n + 1) - 1) // 2),
    "mock_turtles": Solution(FAR, value=lambda n: 2 * n + 1 - bin(n).count("1") % 2),
    "everything_nim": Solution(LISTS, losing=everything_nim),
    "round_the_circle": Solution(LISTS, losing=lambda *a: len(a) % 2 == 0 and a.index(min(a)) % 2 == 0),
    "no_equal_piles": Solution(LISTS, value=lambda *a: (sum(a) - len(a) * (len(a) - 1) // 2) % 2),
    "win_or_freeze": Solution(FACTORED, losing=lambda n: len(factors(n)) == 2),
    "three_times": Solution(around(*THREE_TIMES[:-1], radius=2), losing=lambda n: n in THREE_TIMES),
    "ring": Solution(
        around(30, 90, 10**9),
        value=lambda n, L, R: n // L if n < L + R else 0,
        sweep=["L=1..3", "R=4..7"],
        trials=[{"L": 17, "R": 60}],
    ),
    "zero_xor": Solution(SETS, losing=lambda *a: len(a) % 2 == 0 and reduce(xor, a) not in a),
    "chocolate": Solution(PAIRS, value=lambda a, b: (a * b - 1) % 2),
    "kiki": Solution(PAIRS, losing=lambda n, m: n % 2 == m % 2 == 1),
    "two_three_five": Solution(FAR, value=lambda n: n % 7 // 2),
    "equal_towers": Solution(FACTORED, value=lambda n: sum(p > 2 for p in factors(n)) + (n % 2 == 0)),
    "nimble": Solution(LISTS, value=lambda *a: reduce(xor, (i * (n % 2) for i, n in enumerate(a)))),
    "zero_move": Solution(FAR, value=lambda n: n and (n + 1 if n % 2 else n - 1)),
    "palindrome_letters": Solution(LISTS, losing=lambda *a: sum(a) % 2 == 0 and any(n % 2 for n in a)),
    "differences": Solution(
        SETS + [tuple(6 * n for n in a) for a in SETS], value=lambda *a: (max(a) // gcd(*a) - len(a)) % 2
    ),
    "xor_split": Solution(FAR, value=lambda n: (n.bit_count() - 1) % 2),
    "pebbles": Solution(
        LISTS, losing=lambda *a, K: all(n % (2 * K) < K for n in a), sweep=["K=1..4"], trials=[{"K": 9}, {"K": 50}]
    ),
    "one_or_all": Solution(TRIPLES, losing=lambda a, b, c: a ^ b == c),
    "prime_powers": Solution(FAR, losing=lambda n: n % 6 == 0),
    "palindromes": Solution(FAR, losing=lambda n: n % 10 == 0),
    "take_and_share": Solution(TWINS, losing=paired),
    "ruler": Solution(FAR, value=lambda n: n & -n),
    "bait": Solution(TWINS, losing=paired),
    "prime_twice": Solution(FACTORED, value=prime_twice),
    "counter": Solution(FAR, value=lambda n: (n - 1).bit_count() % 2),
    "greedy_nim": Solution(LISTS, losing=lambda *a: a.count(max(a)) % 2 == 0),
    "decrementing": Solution(LISTS, losing=decrementing),
    "chess_piece": Solution(PAIRS, losing=chess_piece, sweep=["K=1..6"], trials=[{"K": 1}, {"K": 17}, {"K": 40}]),
}
