// Problem files to start from. Each shows another part of the language.

import { DEFAULTS } from "./address.js";

export const PROBLEMS = {
  pile: { problem: DEFAULTS.problem, input: DEFAULTS.input, output: DEFAULTS.output },
  piles: {
    problem: `"""Take 1 to K stones from one of the piles."""

from grundy import *

K = 3

def moves(n):
    for k in range(1, min(n, K) + 1):
        yield n - k

def main():
    for _ in range(read(1, 100)):
        n = read(1, 100, end=" ")
        constants(K=read(1, 10))
        piles = read_list(n, 1, 10**18)
        print("Yes" if wins(split(*piles)) else "No")
`,
    input: "2\n2 3\n5 9\n3 2\n1 2 3\n",
    output: "No\nYes\n",
  },
  cards: {
    problem: `"""Take any card and score it. Print the first player's lead."""

from grundy import *

def moves(*cards):
    for i, card in enumerate(cards):
        yield gain(card, cards[:i] + cards[i + 1:])

def main():
    n = read(1, 10**5)
    print(score(*read_list(n, 1, 10**9)))
`,
    input: "4\n9 4 1 7\n",
    output: "5\n",
  },
};
