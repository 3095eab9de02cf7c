def moves(n):
    for k in (1，3):  # 取一个或三个
        yield n - k
