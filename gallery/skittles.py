"""Knock down one to K adjacent pins of a row, which may leave two rows."""

from grundy import split

K = 2


def moves(row):
    for hit in range(1, min(K, row) + 1):
        for left in range((row - hit) // 2 + 1):
            yield split(left, row - hit - left)
