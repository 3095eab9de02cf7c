def moves(n):
    yield max([], key=abs)
