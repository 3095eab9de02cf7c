"""A total that the cases share, and cases that a line of zeros ends."""


def moves(n):
    return range(n)


def main():
    while more(until="0 0", most=3000):
        n = read(1, 5000, total=10**4, end=" ")
        extra = read(0, 9)
        piles = read_list(n, 1, 10**9, distinct=True, ascending=True)
        print(f"Case {n}:", "win" if wins(split(extra, *piles)) else "lose")
