# A move deletes a letter of a word, but no letter of a kind that the same game has lost before. Whoever cannot move
# wins.
from grundy import *


def start(word):
    return word, frozenset()


def moves(word, gone):
    for i, letter in enumerate(word):
        if letter not in gone or word[i - 1] == letter:
            yield word[:i] + word[i + 1:], gone | {letter}


def main():
    for _ in range(read(1, 10)):
        print("Ann" if wins(read_word("abc", 1, 9), misere=True) else "Ben")
