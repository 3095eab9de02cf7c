def move(n):
    yield n - 1
