def first(n):
    yield n - 1

def second(n):
    yield n - 2
