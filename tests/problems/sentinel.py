"""A loop of the file's own, which a zero ends, and an answer that names a move."""


def moves(*piles):
    for i, pile in enumerate(piles):
        for left in range(pile):
            yield piles[:i] + (left,) + piles[i + 1 :]


def main():
    while True:
        n = read(0, 50)
        if n == 0:
            break
        piles = read_list(n, 1, 10**6)
        if wins(*piles):
            print("Yes", *winning_moves(*piles)[0])
        else:
            print("No")
