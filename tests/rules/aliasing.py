"""Prints random rules whose moves share a list that keeps changing, as generate.py does: aliasing.py SEED COUNT."""

import random
import sys

HEAD = """def lower(p, i):
    p[i % 2] -= 1
    return p
def steps(p, count):
    for i in range(count):
        yield lower(p, i)
    return p
def several(p):
    return [lower(p, i) for i in range(2)]
def moves(a, b):
    p = [a, b]
"""
MOVES = ["p", "p[:]", "tuple(p)", "lower(p, 0)", "lower(p, 1)[:]", "(p[0], b)", "(a - 1, p[1] + 1)", "p if a else (b, a)"]
COLLECTIONS = [
    "[M, M]", "(M, M, M)", "[M for _ in range(3)]", "[M for i in range(3) if lower(p, i)]", "(M for _ in range(2))",
    "list(M for _ in range(2))", "list(steps(p, 2))", "steps(p, 2)", "[q for q in steps(p, 3)]", "several(p)", "[*C, M]",
    "[*C, *C]", "(list(C) + [M])", "([M] + [M for _ in range(2)])", "(C if b else C)", "tuple(C)", "[q[:] for q in C]",
    "[M for _ in range(2) if not p.reverse()]", "sorted(map(list, C))",
]  # fmt: skip
BODIES = ["return C", "yield from C", "yield M\n    yield from C", "yield (yield from steps(p, 1))\n    yield from C"]


def expand(text: str) -> str:
    choices = {"M": MOVES, "C": COLLECTIONS}
    return "".join(f"({expand(random.choice(choices[letter]))})" if letter in choices else letter for letter in text)


random.seed(int(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    text, names = f"{HEAD}    {expand(random.choice(BODIES))}\n", {}
    exec(text, names)
    print(text)
    for a, b in [(0, 0), (3, 8)]:
        print(f"#> {a} {b}:", *(f"1 {move[0]} {move[1]}" for move in names["moves"](a, b)))
    print("\f")
