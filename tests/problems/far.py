"""Play counts up to a far goal, so the easy inputs are the largest, and only a few numbers are valid."""


def moves(n):
    return [n + step for step in (1, 3, 4) if n + step <= 10**15]


def main():
    for _ in range(read(1, 2000)):
        n = read(1, 10**15)
        assert n % 13 == 5
        print("win" if wins(n) else "lose")
