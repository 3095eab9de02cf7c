def moves(stones):
    yield stnoes - 1
