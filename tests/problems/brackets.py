"""A word that must be well nested."""


def moves(word):
    return [word[:i] + word[i + 2 :] for i in range(len(word)) if word[i : i + 2] == "()"]


def main():
    word = read_word("()", 2, 10**4)
    depth = 0
    for letter in word:
        depth += 1 if letter == "(" else -1
        assert depth >= 0
    assert depth == 0
    print("odd" if wins(word) else "even")
