# A queen moves left, down or diagonally towards the corner of a huge board. Whoever cannot move loses.
from grundy import *


def moves(x, y):
    for step in range(1, max(x, y) + 1):
        if step <= x:
            yield x - step, y
        if step <= y:
            yield x, y - step
        if step <= min(x, y):
            yield x - step, y - step


def main():
    for _ in range(read(1, 1000)):
        print("A" if wins(read(0, 10**18, end=" "), read(0, 10**18)) else "B")
