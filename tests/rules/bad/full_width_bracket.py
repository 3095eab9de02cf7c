def moves（n):
    yield 0
