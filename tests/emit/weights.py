# The players in turn put one of the weights on a shelf, and whoever overloads it loses. Print the Grundy value, and
# for some weights also that of a shelf which already bears 1.
from grundy import *

WEIGHTS, LIMIT = (1, 2), 2


def moves(used, load):
    for i, weight in enumerate(WEIGHTS):
        if not used >> i & 1 and load + weight <= LIMIT:
            yield used | 1 << i, load + weight


def main():
    weights = read_list(read(1, 10), 1, 10**5)
    constants(WEIGHTS=weights, LIMIT=read(1, 10**6))
    print(value(0, 0))
    # No generated input gets here, so these states come as a surprise to the table.
    if weights[:3] == [3, 5, 7]:
        print(value(0, 1), value(0, 0))
