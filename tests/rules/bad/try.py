def moves(n):
    try:
        yield 1 // n
    except ZeroDivisionError:
        pass
