# A move takes from 1 to k stones from one of many large piles.
from grundy import *

K = 3


def moves(n):
    for take in range(1, min(n, K) + 1):
        yield n - take


def main():
    for _ in range(read(1, 100)):
        n = read(1, 100, end=" ")
        constants(K=read(1, 10**9))
        print("First" if wins(split(*read_list(n, 1, 10**18))) else "Second")
