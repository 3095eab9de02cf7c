"""A move takes as many stones as some multiple of the step has binary ones. The file uses names that a submission
wants for itself, functions that Python 3.8 lacks, and constants that depend on the input."""
import grundy
from functools import cache
from math import lcm
from grundy import constants, more, read as number

STEP = 2
max = 4
options = []
for factor in range(1, max):
    options.append((lcm(STEP, factor) * 7).bit_count())


@cache
def value(n):
    return [n - take for take in options if take <= n]


def moves(n):
    return value(n)


def main():
    while more(until="0 0", most=20):
        n = number(1, 3000, end=" ")
        constants(STEP=number(1, 50))
        print("yes" if grundy.wins(n) else "no")


if __name__ == "__main__":
    main()
