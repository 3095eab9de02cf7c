# A move carries coins one step down a staircase, or off its lowest step. After each change of a step, say who would win.
from grundy import *


def moves(*steps):
    for i, coins in enumerate(steps):
        for count in range(1, coins + 1):
            after = list(steps)
            after[i] -= count
            if i > 0:
                after[i - 1] += count
            yield after


def main():
    n = read(1, 2000, end=" ")
    changes = read(1, 2000)
    steps = read_list(n, 0, 10**9)
    for _ in range(changes):
        place = read(1, n, end=" ")
        steps[place - 1] = read(0, 10**9)
        print("First" if wins(*steps) else "Second")
