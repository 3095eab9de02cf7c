import math

def moves(n):
    yield int(math.sqrt(n))
