"""Move one coin to any square on its left; each number counts the coins on a square (HackerRank, Nimble Game)."""


def moves(*coins):
    for i in range(len(coins)):
        for j in range(i if coins[i] else 0):
            after = list(coins)
            after[i] -= 1
            after[j] += 1
            yield tuple(after)
