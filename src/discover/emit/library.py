#: isqrt
from math import isqrt
#: gcd
from math import gcd
#: trailing_zeros
def trailing_zeros(n):
    return (n & -n).bit_length() - 1 if n else 0
#: bit_length
def bit_length(n):
    return n.bit_length()
#: bit_count
def bit_count(n):
    return bin(n).count("1")
#: lowest_bit
def lowest_bit(n):
    return n & -n
#: highest_bit
def highest_bit(n):
    return 1 << n.bit_length() >> 1
#: odd_part
def odd_part(n):
    return n // (n & -n) if n else 0
#: digit_sum
def digit_sum(n):
    return sum(map(int, str(n)))
#: passes_miller_rabin
def passes_miller_rabin(n, witness):
    odd = odd_part(n - 1)
    x = pow(witness, odd, n)
    while odd != n - 1 and x not in (1, n - 1):
        x, odd = x * x % n, 2 * odd
    return x == n - 1 or odd % 2 == 1
#: factors
def factors(n):
    """The prime factors, ascending and repeated, by Pollard's rho method."""
    if n < 2:
        return []
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    for p in witnesses:
        if n % p == 0:
            return [p] + factors(n // p)
    if all(passes_miller_rabin(n, witness) for witness in witnesses):
        return [n]
    shift, common = 0, n
    while common == n:
        shift, slow, fast, common = shift + 1, 2, 2, 1
        while common == 1:
            slow = (slow * slow + shift) % n
            fast = ((fast * fast + shift) ** 2 + shift) % n
            common = gcd(slow - fast, n)
    return sorted(factors(common) + factors(n // common))
#: least_factor
def least_factor(n):
    return min(factors(n), default=n)
#: greatest_factor
def greatest_factor(n):
    return max(factors(n), default=n)
#: factor_count
def factor_count(n):
    return len(factors(n))
#: distinct_factor_count
def distinct_factor_count(n):
    return len(set(factors(n)))
#: divisor_count
def divisor_count(n):
    primes, count = factors(n), 1
    for p in set(primes):
        count *= primes.count(p) + 1
    return count
#: prime_count
def prime_count(n):
    """How many primes are at most n, in about n ** 0.75 steps."""
    if n < 2:
        return 0
    root = isqrt(n)
    quotients = sorted({*range(1, root + 1), *(n // i for i in range(1, root + 1))}, reverse=True)
    count = {q: q - 1 for q in quotients}
    for p in range(2, root + 1):
        if count[p] > count[p - 1]:
            for q in quotients:
                if q < p * p:
                    break
                count[q] -= count[q // p] - count[p - 1]
    return count[n]
#: alternate
def alternate(items):
    """The first, the third, and so on."""
    return items[::2]
#: backwards
def backwards(items):
    return items[::-1]
#: rest
def rest(items):
    return items[1:]
#: differences
def differences(items):
    """Each less the one before it; the first stays."""
    return [x - before for before, x in zip([0, *items], items)]
#: distinct
def distinct(items):
    return sorted(set(items))
#: non_zero
def non_zero(items):
    return [x for x in items if x]
#: places
def places(items):
    """The places, from 0, of those that are not 0."""
    return [place for place, x in enumerate(items) if x]
#: Counter
from collections import Counter
#: counts
def counts(items):
    """How often each number occurs, from the smallest number up."""
    return list(Counter(sorted(items)).values())
#: xor_of
def xor_of(items):
    total = 0
    for x in items:
        total ^= x
    return total
#: or_of
def or_of(items):
    total = 0
    for x in items:
        total |= x
    return total
#: gcd_of
def gcd_of(items):
    total = 0
    for x in items:
        total = gcd(total, x)
    return total
#: smallest
def smallest(items):
    return min(items, default=0)
#: largest
def largest(items):
    return max(items, default=0)
#: first
def first(items):
    return items[0] if items else 0
#: last
def last(items):
    return items[-1] if items else 0
#: leading
def leading(items):
    """How many come before the first that is 0 or false."""
    return [*items, 0].index(0)
#: count_of_first
def count_of_first(items):
    return items.count(items[0]) if items else 0
#: place_of_min
def place_of_min(items):
    return items.index(min(items)) if items else 0
#: unbalanced_columns
def unbalanced_columns(items, modulus):
    """How many binary columns have a number of 1s that the modulus does not divide."""
    return sum(sum(x >> column & 1 for x in items) % modulus != 0 for column in range(64))
#: read_digits
def read_digits(n, base, next_state):
    """The state of an automaton after the digits of n, the highest first."""
    return next_state[read_digits(n // base, base, next_state) * base + n % base] if n else 0
#: but_last
def but_last(items):
    return items[:-1]
#: exponents
def exponents(n):
    primes = factors(n)
    return [primes.count(p) for p in distinct(primes)]
#: lowest_fibonacci
def lowest_fibonacci(n):
    """The smallest term of n as a sum of Fibonacci numbers, no two of them consecutive."""
    term, after = 1, 2
    while after <= n:
        term, after = after, term + after
    return n if n <= term else lowest_fibonacci(n - term)
#: lru_cache
from functools import lru_cache
#: nim_product
@lru_cache(maxsize=1 << 17)
def nim_product(x, y):
    if x < 2 or y < 2:
        return x * y
    half = highest_bit(bit_length(x | y) - 1)
    a, b, c, d = x >> half, x % (1 << half), y >> half, y % (1 << half)
    low = nim_product(b, d)
    return (nim_product(a ^ b, c ^ d) ^ low) << half ^ low ^ nim_product(nim_product(a, c), 1 << half - 1)
#: bit_or
def bit_or(x, y):
    return x | y
#: read_zeckendorf
def read_zeckendorf(n, next_state):
    """The state of an automaton after the digits of n as a sum of Fibonacci numbers, the highest first."""
    state, term, after = 0, 1, 2
    while after <= n:
        term, after = after, term + after
    while term < after:
        state, n = next_state[2 * state + (term <= n)], n - term * (term <= n)
        term, after = after - term, term
    return state
#: each_with
def each_with(items, y, function):
    return [function(x, y) for x in items]
#: gaps
def gaps(items):
    """Each but the first, less the one before it."""
    return [x - before for before, x in zip(items, items[1:])]
#: groupby
from itertools import groupby
#: run_lengths
def run_lengths(items):
    """The lengths of the runs of equal items."""
    return [len(list(run)) for _, run in groupby(items)]
#: stretch_lengths
def stretch_lengths(items):
    """The lengths of the stretches in which nothing is 0 or false."""
    return [len(list(run)) for holds, run in groupby(items, bool) if holds]
#: one_of_each_run
def one_of_each_run(items):
    return [x for x, _ in groupby(items)]
#: accumulate
from itertools import accumulate
#: running_sums
def running_sums(items):
    return list(accumulate(items))
#: running_xors
def running_xors(items):
    return list(accumulate(items, lambda x, y: x ^ y))
#: running_minima
def running_minima(items):
    return list(accumulate(items, min))
#: running_maxima
def running_maxima(items):
    return list(accumulate(items, max))
#: indices_of
def indices_of(items):
    return list(range(len(items)))
#: first_few
def first_few(items, count):
    return items[:max(count, 0)]
#: without_first
def without_first(items, count):
    return items[max(count, 0):]
#: every_nth
def every_nth(items, step):
    return items[::step]
#: sorted_by
def sorted_by(items, keys):
    return [x for x, _ in sorted(zip(items, keys), key=lambda pair: pair[1])]
#: concatenated
def concatenated(items, others):
    return [*items, *others]
#: each_digit_column
def each_digit_column(items, base, function):
    """The function of the digits in each column, the lowest first."""
    results = []
    while any(items):
        results.append(function([x % base for x in items]))
        items = [x // base for x in items]
    return results
#: each_group
def each_group(items, keys, function):
    """The function of the items that have the same key, by ascending keys."""
    groups = {}
    for x, key in zip(items, keys):
        groups.setdefault(key, []).append(x)
    return [function(groups[key]) for key in sorted(groups)]
#: breadth_first
def breadth_first(tails, heads, root):
    """The vertices in the order of a breadth-first search, and the place in it of the parent of each."""
    near = {}
    for u, v in zip(tails, heads):
        near.setdefault(u, []).append(v)
        near.setdefault(v, []).append(u)
    order, parents, seen = [root], [0], {root}
    for place, u in enumerate(order):
        for v in near.get(u, ()):
            if v not in seen:
                seen.add(v)
                order.append(v)
                parents.append(place)
    return order, parents
#: visiting_order
def visiting_order(tails, heads, root):
    return breadth_first(tails, heads, root)[0]
#: parents_of
def parents_of(tails, heads, root):
    return breadth_first(tails, heads, root)[1]
#: depths_of
def depths_of(parents):
    depths = [0]
    for parent in parents[1:]:
        depths.append(depths[parent] + 1)
    return depths
#: from_children
def from_children(parents, function):
    """For each vertex, the root first, the function of its results at the children."""
    below, results = [[] for _ in parents], [0] * len(parents)
    for vertex in reversed(range(len(parents))):
        results[vertex] = function(below[vertex])
        below[parents[vertex]].append(results[vertex])
    return results
#: alternating_sum
def alternating_sum(items):
    return sum(items[::2]) - sum(items[1::2])
#: mex_of
def mex_of(items):
    return min(set(range(len(items) + 1)).difference(items))
#: item_at
def item_at(items, place):
    return items[place] if 0 <= place < len(items) else 0
#: occurrences
def occurrences(items, pattern):
    """How often the pattern occurs as a stretch of the items, overlaps included."""
    return list(zip(*[items[start:] for start in range(len(pattern))])).count(tuple(pattern))
#: bisect_right
from bisect import bisect_right
#: inversions
def inversions(items):
    """How many pairs descend."""
    left, right = items[:len(items) // 2], items[len(items) // 2:]
    if not left:
        return 0
    ascending = sorted(left)
    return inversions(left) + inversions(right) + sum(len(left) - bisect_right(ascending, x) for x in right)
#: RunningSum
class RunningSum:
    def __init__(self, count):
        self.terms, self.value = [0] * count, 0

    def set(self, place, term):
        self.value += term - self.terms[place]
        self.terms[place] = term
#: RunningXor
class RunningXor:
    def __init__(self, count):
        self.terms, self.value = [0] * count, 0

    def set(self, place, term):
        self.value ^= self.terms[place] ^ term
        self.terms[place] = term
#: RunningColumns
class RunningColumns:
    """Counts the 1s in each binary column. One long integer holds all the counts, 32 bits each."""

    def __init__(self, count):
        self.terms, self.ones = [0] * count, 0

    def set(self, place, term):
        spread = int("0000000".join(bin(term)[2:]), 16)
        self.ones += spread - self.terms[place]
        self.terms[place] = spread

    def unbalanced(self, modulus):
        counts = memoryview(self.ones.to_bytes(4 * (self.ones.bit_length() // 32 + 1), "little")).cast("I")
        return len([count for count in counts if count % modulus])
#: SegmentTree
class SegmentTree:
    """Combines the terms, and knows how many of them equal the result and where the first of those is."""

    def __init__(self, count, combine, neutral):
        self.combine, self.leaves = combine, 1 << count.bit_length()
        self.values, self.ties = [neutral] * (2 * self.leaves), [0] * (2 * self.leaves)

    def set(self, place, term):
        values, ties, node = self.values, self.ties, self.leaves + place
        values[node], ties[node] = term, 1
        while node > 1:
            node //= 2
            left, right = values[2 * node], values[2 * node + 1]
            both = self.combine(left, right)
            tied = (ties[2 * node] if left == both else 0) + (ties[2 * node + 1] if right == both else 0)
            if values[node] == both and ties[node] == tied:
                break
            values[node], ties[node] = both, tied

    def first_place(self):
        node = 1
        while node < self.leaves:
            node = 2 * node + (self.values[2 * node] != self.values[1])
        return node - self.leaves
