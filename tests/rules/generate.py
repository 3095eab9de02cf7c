"""Prints random rules with the moves that CPython finds for them: generate.py SEED COUNT.

Each rule is followed by a line `#> A B: MOVES` for some positions, where MOVES are the numbers of the moves in order
or `error`, and by a form feed.
"""

import random
import sys
import warnings

warnings.simplefilter("ignore")
random.seed(int(sys.argv[1]))

# In a template, I is an integer, B a condition, T a tuple, L a list, S a set and E any iterable; i is an integer
# that may use the variable of the comprehension around it.
GRAMMAR = {
    "I": (
        ["a", "b", "x", "y", "K", "0", "1", "2", "3", "7", "(-1)", "(-5)", "64"],
        """(I + I); (I - I); (I * I); (I // (I or 3)); (I % (I or -4)); (I // 4); (I % 8); (I % 7); (I // -3); (I // I)
        (I & I); (I | I); (I ^ I); (I << I % 5); (I >> I % 70); (I ** 2); (I ** (I % 4)); (-I); (~I); abs(I); int(B)
        (I if B else I); (I and I); (I or I); min(I, I); max(I, I, I); gcd(I, I); lcm(I, I); isqrt(abs(I)); len(T)
        comb(I % 9, I % 5); pow(I, I % 9, 11); (I).bit_length(); (I).bit_count(); divmod(I, 5)[I % 2]; sum(E); len(S)
        sum(i for v in E); max(E, default=I); min([I, *E]); (T + (I,))[-1]; L.count(I); helper(I, I); helper(I)
        recurse(I % 6); (lambda v: i)(I); (y := I); max([I, *E], key=lambda v: i); next((i for v in E if v > 1), I)""",
    ),
    "B": (
        ["True", "False", "(a < b)", "(x == y)"],
        """(I < I); (I >= I); (I == I); (I != I); (I < I <= I); (not I); (not L); (B and B); (B or B); (I in E); (T < T)
        (I not in (I, I)); (L == L); (S <= S); any(i for v in E); all(i > 0 for v in E); bool(T); S.isdisjoint(E)""",
    ),
    "T": (
        ["t", "TABLE", "()", "(a, b)"],
        "(I, I); (I,); (T + T); T[I:]; T[I:I]; T[::-1]; (T * (I % 3)); tuple(E); (*E, I); tuple(i for v in E); (T if B else T)",
    ),
    "L": (
        ["l", "[]", "[x]"],
        """[I, I, I]; (L + L); L[:I]; L[I:I:I or 2]; list(E); sorted(E); sorted(E, reverse=B); sorted(E, key=lambda v: i)
        [i for v in E if i]; [i for u in E for v in range(u % 3)]; [u * v for u, v in zip(E, E)]
        [u + v for u, v in enumerate(E, I)]; [u - v for u, v in combinations(T[:4], 2)]
        [u - v for u, v in permutations(T[:3], 2)]; [u - v for u, v in product(T[:3], L[:3])]""",
    ),
    "S": (["s", "set()"], "set(E); {i for v in E}; {a, I}; (S | S); (S & S); (S - S); (S ^ S); S.union(E); S.intersection(E)"),
    "E": (
        ["t", "l[:]", "TABLE", "(1, 3, 9)", "range(a % 4)"],
        """T; L[:]; sorted(S); list(S); range(I % 6); range(I % 9, I % 9, I % 5 - 2 or 1); reversed(range(I % 4, I % 7))
        reversed(T); map(abs, E); pairs(I, I); (i for v in T)""",
    ),
}
SIMPLE = """x = I; y = I; x += I; y ^= I; x, y = y, I; t = T[:6]; l = L[:6]; s = set(S); l.append(I); l += T[:2]; s.add(I)
    s.discard(I); s -= S; l.sort(); l.reverse(); l[I:I] = T[:2]; l.insert(I, I); x, *l = I, *E; z = I; z = T; del l[::2]
    yield I, I; yield I, I; yield I, 0; yield int(B), 1; yield split((I, I), (x, y)); yield (I, I) if B else split()
    yield from ((v, 2) for v in E); yield from [(v, 3) for v in S]; yield (T + (0, 0))[:2]; yield from both(I)
    yield (z if isinstance(z, int) else len(z)), 4"""
PRELUDE = """from itertools import combinations, permutations, product
from math import comb, gcd, isqrt, lcm
K = 6
TABLE = (4, -2, K)
def helper(p, q=3):
    if p > q:
        p -= q
    return p * 2 - q
def recurse(n):
    return 1 if n < 2 else recurse(n - 1) + recurse(n - 2)
def pairs(p, q):
    yield p
    yield from (q, p - q)
def both(p):
    yield p, -p
    if p > 2:
        return
    yield 5, p
def moves(a, b):
    x, y, z, t, l, s = a - b, 2, 0, (b, 5, a), [a, 1], {a, b}
"""


def choose(options):
    return random.choice([option.strip() for option in options.replace("\n", ";").split(";")])


def expand(template, depth):
    text = ""
    for place, letter in enumerate(template):
        neighbours = template[max(place - 1, 0) : place] + template[place + 1 : place + 2]
        if letter not in "IBTLSEi" or any(other.isalpha() for other in neighbours):
            text += letter
        elif letter == "i":
            text += expand(random.choice(["v", "(v * I)", "(v % 3)", "(I - v)"]), 0)
        else:
            leaves, branches = GRAMMAR[letter]
            text += random.choice(leaves) if random.random() > depth / 2.5 else expand(choose(branches), depth - 1)
    return text


def block(indent, in_loop):
    lines = []
    for _ in range(random.randint(1, 3) if indent > 1 else 7):
        kind = random.random() if indent < 4 else 1
        line = lambda text: lines.append("    " * indent + text)
        if kind < 0.25:
            looping = kind > 0.12
            line(expand(random.choice(["for x in E:", "for x, y in enumerate(E):"]) if looping else "if B:", 2))
            lines += block(indent + 1, in_loop or looping)
            if random.random() < 0.3:
                line("else:")
                lines += block(indent + 1, in_loop)
        elif kind < 0.3:
            line(f"w{indent} = 0")
            line(expand(f"while (w{indent} := w{indent} + 1) < 4 and B:", 1))
            lines += block(indent + 1, True)
        elif in_loop and random.random() < 0.15:
            line(expand("if B: " + random.choice(["break", "continue", "return"]), 1))
        else:
            line(expand(choose(SIMPLE), 3))
    return lines


def split(*parts):
    return list(parts)


def numbers(moves):
    for move in moves:
        parts = move if isinstance(move, list) else [move]
        yield len(parts)
        yield from (int(number) for part in parts for number in part)


written = 0
while written < int(sys.argv[2]):
    text = PRELUDE + "\n".join(block(1, False)) + "\n    yield x, y\n"
    names = {"split": split}
    try:
        exec(text, names)
    except SyntaxError:  # `:=` is not allowed everywhere.
        continue
    written += 1
    print(text)
    for a, b in [(0, 0), (3, 8), (-7, 2), (random.randint(-40, 40), random.randint(0, 1000))]:
        try:
            found = " ".join(map(str, numbers(names["moves"](a, b))))
        except (ArithmeticError, ValueError, IndexError):
            found = "error"
        print(f"#> {a} {b}: {found}")
    print("\f")
