# A move takes 1, 3 or 4 stones from one of many piles, and whoever takes the last stone loses. No valid input sets ODD, with
# which a pile of 7 can only be cut down to 4. The rule of misere Nim does not survive that.
from grundy import *

ODD = 0


def moves(n):
    if ODD and n == 7:
        return [4]
    return [n - take for take in (1, 3, 4) if take <= n]


def main():
    constants(ODD=read(0, 0))
    for _ in range(read(1, 30)):
        piles = read_list(read(1, 50), 1, 100)
        print("First" if wins(split(*piles), misere=True) else "Second")
