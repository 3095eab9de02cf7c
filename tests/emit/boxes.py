# Coins lie in a row of boxes. A move empties the first or the last box, and whoever finds an even number of coins moves
# again. A player may also stop the game, at the price of one coin. Print the lead of whoever starts, and who wins.
from grundy import *

COINS = (2, 3)


def moves(left, right):
    if left < right:
        for coins, rest in ((COINS[left], (left + 1, right)), (COINS[right - 1], (left, right - 1))):
            if coins % 2 == 0:
                yield gain(coins, again(rest))
            else:
                yield gain(coins, rest)
        yield gain(-1)


def main():
    for _ in range(read(1, 3)):
        n = read(1, 40)
        constants(COINS=read_list(n, -10**9, 10**9))
        print(score(0, n), "first" if wins(0, n) else "not first")
