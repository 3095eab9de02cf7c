"""Subtract one of the number's own nonzero digits."""


def moves(n):
    for digit in map(int, str(n)):
        if digit > 0:
            yield n - digit
