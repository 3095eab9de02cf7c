"""Small games that machine code must run with no help from the interpreter. Each follows a heading of four `#`."""
#### sorted piles
def start(): return 3, 4, 5
def moves(*piles):
    for i, pile in enumerate(piles):
        for left in range(pile):
            yield tuple(sorted(piles[:i] + (left,) + piles[i + 1:]))
#### a string
def start(): return "++-+++é++"
def moves(row):
    for i in range(len(row) - 1):
        if row[i:i + 2] == "++":
            yield row[:i] + "--" + row[i + 2:]
    if row[-1] != "+" and "é" in row:
        yield row[::-1].replace("é", str(len(row) - 20))
#### a set
def start(): return 14, frozenset()
def moves(n, used):
    for k in range(1, n + 1):
        if k not in used:
            yield n - k, used | {k}
    if used >= {1, 2} and not used < {1, 2, 3}:
        yield n, (used - {1}) ^ {2, 5} & used
#### a set of cells
def start(): return (frozenset((x, y) for x in range(3) for y in range(3)),)
def moves(cells):
    for x, y in cells:
        for other in (x + 1, y), (x, y + 1):
            if other in cells:
                yield (cells - {(x, y), other},)
#### a search within a move
def start(): return 0b110111011
def region(mask, first):
    seen, queue = {first}, [first]
    while queue:
        at = queue.pop(0)
        for to in at - 1, at + 1, at - 3, at + 3:
            if to >= 0 and mask >> to & 1 and to not in seen:
                seen.add(to)
                queue.append(to)
    return sum(1 << at for at in seen)
def moves(mask):
    for bit in range(mask.bit_length()):
        if mask >> bit & 1:
            rest, parts = mask ^ 1 << bit, []
            while rest:
                parts.append(region(rest, (rest & -rest).bit_length() - 1))
                rest ^= parts[-1]
            yield split(*parts)
#### lists that are changed in place
def start(): return 2, 0, 3, 1
def moves(*stairs):
    for i in range(len(stairs)):
        for k in range(1, stairs[i] + 1):
            after = list(stairs)
            after[i] -= k
            after[i - 1] += k // 2
            if k == 2:
                after.insert(-1, 0)
                after.reverse()
                del after[1]
            yield after
#### what a loop keeps from turn to turn
def start(): return 5, 1, 4, 2
def moves(*row):
    best, kept, last = (), [], [0]
    for i in range(len(row)):
        rest = row[:i] + row[i + 1:]
        if rest > best:
            best = rest
        kept.append(rest[::2])
        for j in range(20):
            last = [j] + last[:1]
    if row:
        yield best
        yield from kept
        yield row[1:] + tuple(last[:len(row) - 3])[:0]
#### a grid
def start(): return (((1, 0, 1), (1, 1, 0)),)
def moves(grid):
    for r, row in enumerate(grid):
        for c in range(len(row)):
            if row[c]:
                rows = [list(each) for each in grid]
                rows[r][c] = 0
                rows.sort()
                yield (tuple(tuple(each) for each in rows),)
#### dictionaries
STEPS = {1: (1, 2), 2: (3,), 3: (1, 4)}
def start(): return 1, 2, 3, 3, 9, 9, 9
def moves(*piles):
    counts = {}
    for pile in piles:
        counts[pile] = counts.get(pile, 0) + 1
    for number in range(20, 40):
        counts[number] = 0
    for number in range(20, 40):
        del counts[number]
    for pile, count in counts.items():
        for step in STEPS[count] if count in STEPS else ():
            if step <= pile:
                yield sorted(each - step if each == pile else each for each in piles)
#### a cache
from functools import cache
@cache
def halves(n):
    return () if n < 2 else halves(n // 2) + (n,)
def start(): return 300
def moves(n):
    for k in range(n % 7):
        for half in halves(n - k):
            yield n - half
#### None
def start(): return 9, None
def moves(n, last):
    for k in 1, 2, 3:
        if k <= n and (last is None or k != last):
            yield n - k, None if k == 3 else k
#### a tree
def tree(n): return tuple(tree(k) for k in range(n))
def start(): return tree(4)
def pruned(node):
    for i in range(len(node)):
        yield node[:i] + node[i + 1:]
        for child in pruned(node[i]):
            yield node[:i] + (child,) + node[i + 1:]
def moves(*children):
    yield from pruned(children)
#### players, endings and turns
STEPS = ((3, 2), (1, 2, 3))
def start(): return 4
def moves(at, *, player):
    for step in STEPS[player]:
        to = (at - step) % 11
        yield WIN if to == 0 else again(to) if to == 5 else to
    if at == 7:
        yield (LOSS, DRAW)[player]
#### points
VALUES = (4, -5, 1, 3, 10**12, 2)
def start(): return 0, len(VALUES)
def moves(left, right):
    if left < right:
        yield gain(VALUES[left], (left + 1, right))
        yield gain(VALUES[right - 1], again((left, right - 1)))
        yield gain(left)
#### moves in a list
def start(): return 12
def moves(n):
    found = [split(a, n - a) for a in range(1, n // 2)]
    if n % 5 == 0:
        found.append(split())
    return found[::-1]
#### divisors
from math import comb, gcd, isqrt, lcm
def start(): return 360
def moves(n):
    for d in divisors(n)[:-1]:
        if is_prime(d) or gcd(d, n // d) == 1:
            yield n - d
    if n > 1:
        yield max(factors(n)) - 1
        yield (isqrt(n) + comb(n, 2) + lcm(n, 6) + 3 ** (n % 5)) % n
        yield sum(int(digit) for digit in str(n)) // 2
#### nonlocal
def start(): return 20
def moves(n):
    total = 0
    def add(k):
        nonlocal total
        total += k
        if k > 1:
            add(k // 2)
    for k in range(1, 5):
        add(k)
        if total <= n:
            yield n - total
#### itertools
from itertools import combinations, permutations, product
def start(): return 2, 1, 3
def moves(*piles):
    for takes in product(range(2), repeat=len(piles)):
        if any(takes) and all(take <= pile for take, pile in zip(takes, piles)):
            yield [pile - take for take, pile in zip(takes, piles)]
    yield from combinations(piles, 2)
    yield from permutations(piles)
#### a default that the moves leave out
def start(): return 9
def moves(n, steps=(1, 3)):
    for step in steps:
        if step <= n:
            yield n - step
#### a variable that is assigned in one place, but not always the same
def start(): return 9
def moves(n):
    k, turns = -n, 0
    while turns <= n % 3:
        last = k
        k = 2
        turns += 1
    if n:
        yield n - 1 + last // 64 * (n > 1)
