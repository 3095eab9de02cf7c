def moves(n):
    yield gcd(n, 4)
