# A cat and a mouse take turns to walk along the edges of a tree with a few more edges. The cat wins by meeting the
# mouse, and the mouse by reaching vertex 1, where the cat may not go. Print the result for either starter.
from grundy import *

NEAR = ((), (2,), (1, 3), (2,))


def moves(mouse, cat, *, player):
    if player == 0:
        for to in NEAR[mouse]:
            yield LOSS if to == cat else WIN if to == 1 else (to, cat)
    else:
        for to in NEAR[cat]:
            if to != 1:
                yield WIN if to == mouse else (mouse, to)


def main():
    n = read(4, 30)
    near = [[] for _ in range(n + 1)]
    for u, v in read_tree(n) + read_edges(n, 3):
        near[u].append(v)
        near[v].append(u)
    constants(NEAR=near)
    words = {WIN: "win", LOSS: "loss", DRAW: "draw"}
    for mouse in range(2, n):
        print(words[outcome(mouse, n)], words[outcome(mouse, n, player=1)])
