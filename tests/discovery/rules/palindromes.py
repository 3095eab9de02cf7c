"""Take a number that is a palindrome (USACO February 2024, Palindrome Game)."""


def mirrored(k):
    result = 0
    while k:
        result, k = 10 * result + k % 10, k // 10
    return result


def moves(n):
    return [n - k for k in range(1, n + 1) if mirrored(k) == k]
