"""Replace the number by a divisor other than 1 and itself; whoever cannot move wins (Codeforces 150A)."""


def valid(n):
    return n >= 1


def moves(n):
    inner = divisors(n)[1:-1] if n else []
    return inner if inner or n == 0 else [0]
