"""Add to a set the difference of two of its members (Codeforces 346A)."""


def valid(*numbers):
    return len(numbers) >= 2 and numbers[0] >= 1 and all(a < b for a, b in zip(numbers, numbers[1:]))


def moves(*numbers):
    for new in {b - a for a in numbers for b in numbers if a < b}:
        if new not in numbers:
            yield tuple(sorted(numbers + (new,)))
