import os

def moves(n):
    return []
