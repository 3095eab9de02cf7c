# A ball knocks down one skittle or two neighbours. Given rows of skittles and whether the last ball wins or loses,
# print who wins, the value of the rows, and the winning throws in the first row alone.
from grundy import *


def moves(n):
    for hit in (1, 2):
        for left in range((n - hit) // 2 + 1):
            yield split(left, n - hit - left)


def main():
    for _ in range(read(1, 10)):
        last_loses = read(0, 1, end=" ")
        rows = read_list(read(1, 3), 1, 6)
        print("First" if wins(split(*rows), misere=last_loses == 1) else "Second", value(split(*rows)))
        for throw in winning_moves(rows[0]):
            print(throw[0], throw[1])
