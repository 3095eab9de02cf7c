"""Lower one number by 1, then divide all by their greatest common divisor (AtCoder AGC010 D)."""

from math import gcd


def valid(*numbers):
    return all(numbers) and gcd(*numbers) == 1


def moves(*numbers):
    for i, number in enumerate(numbers):
        if number > 1:
            after = numbers[:i] + (number - 1,) + numbers[i + 1 :]
            divisor = gcd(*after)
            yield tuple(x // divisor for x in after)
