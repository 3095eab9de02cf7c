"""Remove a letter; whoever is handed the letters of a palindrome wins. The numbers count each letter (Codeforces 276B)."""


def moves(*counts):
    if not counts:
        return
    if sum(count % 2 for count in counts) <= 1:
        yield ()
        return
    for i, count in enumerate(counts):
        if count:
            yield counts[:i] + (count - 1,) + counts[i + 1 :]
