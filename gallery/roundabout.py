"""Drive 2 or 5 places round a ring of N; whoever reaches place 0 wins. Play may go on for ever."""

N = 12


def valid(place):
    return place < N


def moves(place):
    if place != 0:
        yield (place + 2) % N
        yield (place + 5) % N
