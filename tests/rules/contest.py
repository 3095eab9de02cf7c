"""Problem files in the styles that contestants write. Each follows a heading with its name and an input."""
#### stone game II | 5 2 7 9 4 4
from grundy import *
from itertools import accumulate
PILES = [1, 2]
PREFIX = [0] + list(accumulate(PILES))
def moves(i, m=1):
    for x in range(1, min(2 * m, len(PILES) - i) + 1):
        yield gain(PREFIX[i + x] - PREFIX[i], (i + x, max(m, x)))
def main():
    n = read(1, 100)
    constants(PILES=read_list(n, 1, 10**4))
    print((PREFIX[-1] + score(0)) // 2)
#### a board of strings | 2 3 ... .#.
from grundy import *
def start(*rows):
    return (tuple(rows),)
def moves(board):
    grid = [list(row) for row in board]
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            for dr, dc in [(0, 1), (1, 0)]:
                if cell == "." and r + dr < len(grid) and c + dc < len(row) and grid[r + dr][c + dc] == ".":
                    row[c] = grid[r + dr][c + dc] = "#"
                    yield (tuple("".join(line) for line in grid),)
                    row[c] = grid[r + dr][c + dc] = "."
def main():
    n, m = read(1, 4), read(1, 4)
    print("First" if wins(*(read_word(".#", m) for _ in range(n))) else "Second")
#### a tree by a closure | 6 1 2 1 3 3 4 3 5 5 6
import sys
from collections import defaultdict
from grundy import *
sys.setrecursionlimit(10**6)
def moves(depth):
    yield from range(depth)
def main():
    n = read(1, 10**5)
    adj = defaultdict(list)
    for u, v in read_tree(n):
        adj[u].append(v)
        adj[v].append(u)
    leaves, deepest = [], 0
    def dfs(u, parent=None, d=0):
        nonlocal deepest
        deepest = max(deepest, d)
        children = [v for v in adj[u] if v != parent]
        if not children:
            leaves.append(d)
        return 1 + sum(dfs(v, u, d + 1) for v in children)
    size = dfs(1)
    print(size, deepest, *leaves, value(split(*leaves)))
if __name__ == "__main__":
    main()
#### breadth first | 5 5 1 2 2 3 3 4 1 4 4 5
from collections import deque
from grundy import *
DIST = []
G = {}
def read_graph():
    n, m = read(1, 1000, end=" "), read(0, 1000)
    graph, degree = {v: [] for v in range(1, n + 1)}, [0] * (n + 1)
    for a, b in read_edges(n, m):
        graph[a].append(b)
        graph[b] += [a]
        degree[a] += 1
    return graph, degree
def moves(v):
    return [w for w in G[v] if DIST[w] > DIST[v]]
def main():
    graph, degree = read_graph()
    degree[0] = -1
    dist = [float("inf")] * len(degree)
    dist[1] = 0
    queue = deque([1])
    while queue:
        u = queue.popleft()
        for v in graph[u]:
            if dist[u] + 1 < dist[v]:
                dist[v] = dist[u] + 1
                queue.append(v)
    print(dist, degree)
    constants(G=graph, DIST=[0] + dist[1:])
    print(" ".join(str(value(v)) for v in graph))
#### winning moves | 3 3 4 5
from grundy import *
def moves(*piles):
    for i in range(len(piles)):
        for take in range(1, piles[i] + 1):
            after = list(piles)
            after[i] -= take
            yield tuple(after)
def main():
    piles = read_list(read(1, 5), 0, 9)
    options = winning_moves(*piles)
    if not options:
        print("lose")
        return
    best = min(options)
    i = next(i for i, (a, b) in enumerate(zip(piles, best)) if a != b)
    print(f"{len(options)} {piles[i] - best[i]} {i + 1}", best)
    print("%d ways, first %s" % (len(options), options[0]), "{} {:03d}".format(i, 7))
#### splits that win | 9
from grundy import *
def moves(n):
    for k in (1, 2):
        for left in range(n - k + 1):
            yield split(left, n - k - left)
def main():
    for left, right in winning_moves(read(1, 20)):
        print(left, right)
#### a cached helper and a sieve | 3 10 17 30
from functools import lru_cache
from grundy import *
LIMIT = 100
sieve = [True] * (LIMIT + 1)
sieve[0] = sieve[1] = False
for p in range(2, LIMIT + 1):
    if sieve[p]:
        sieve[p * p :: p] = [False] * len(range(p * p, LIMIT + 1, p))
PRIMES = [p for p, flag in enumerate(sieve) if flag]
@lru_cache(maxsize=None)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def moves(n):
    options = set()
    for p in PRIMES:
        if p > n:
            break
        options.add(n - p)
    options |= {n - fib(k) for k in range(1, 12) if fib(k) <= n}
    return options
def main():
    for case in range(1, read(1, 10) + 1):
        print(f"Case #{case}: {['Bob', 'Alice'][wins(read(1, LIMIT))]}")
#### a list of mixed moves | 6 2
from grundy import *
def options(n, k):
    result = []
    if n == k:
        result.append(WIN)
    if n > 3:
        result.append(split((n - 3, k), (1, k)))
    result += [(n - t, k) for t in range(1, 3) if t < n]
    return result
def moves(n, k):
    return options(n, k)
def main():
    n = read(1, 9)
    result = outcome(n, read(1, 9))
    print({WIN: "win", LOSS: "lose"}.get(result, "draw"), len(winning_moves(n, 1)))
#### digits and changes of type | 2 1024 77
from grundy import *
def moves(n):
    digits = str(n)
    digits = sorted(set(map(int, digits)) - {0})
    for d in digits[:1] + digits[-1:]:
        yield n - d
def main():
    t = read(1, 9)
    while t > 0:
        t -= 1
        n = read(1, 10**6)
        answer = None
        for d in str(n):
            if d != "0" and not wins(n - int(d)) and (answer is None or int(d) < answer):
                answer = int(d)
        answer = "none" if answer is None else str(answer)
        print(answer, wins(n))
#### counts of piles | 4 1 2 2 3
from collections import Counter
from grundy import *
def canonical(counter):
    return tuple(sorted((size, count) for size, count in counter.items() if size and count))
def start(*piles):
    return (canonical(Counter(piles)),)
def moves(groups):
    for size, _ in groups:
        for left in range(size):
            counter = Counter(dict(groups))
            counter[size] -= 1
            counter[left] += 1
            yield (canonical(counter),)
def main():
    print(value(*read_list(read(1, 9), 1, 9)))
#### words | 3 abc abd ca
from string import ascii_lowercase
from grundy import *
WORDS = ("a",)
PREFIXES = {word[:i] for word in WORDS for i in range(len(word) + 1)}
def moves(word, last=None):
    for letter in ascii_lowercase:
        if word + letter in PREFIXES and letter != last:
            yield word + letter, letter
def main():
    constants(WORDS=[read_word(ascii_lowercase, 1, 9) for _ in range(read(1, 9))])
    print("先手" if wins("") else "后手", wins("", misere=True))
#### runs | ++-+++--+
from itertools import groupby
from grundy import *
def moves(n):
    return (split(i, n - 2 - i) for i in range(n - 1))
def main():
    s = read_word("+-", 1, 60)
    runs = [len(list(group)) for sign, group in groupby(s) if sign == "+"]
    assert runs == [len(part) for part in s.split("-") if part]
    total = 0
    for run in runs:
        total ^= value(run)
    print(total, runs, sep=": ", end=".\n")
#### boxes and extra turns | 4 1 2 3 1
from grundy import *
def moves(row, *, player):
    for end in (0, -1):
        if row:
            rest = row[1:] if end == 0 else row[:-1]
            position = (rest,)
            yield gain(row[end], again(position) if row[end] == 1 + player else position)
def main():
    row = tuple(read_list(read(1, 9), 1, 9))
    print(score(row), score(row, player=1))
#### union and find | 5 3 1 2 2 3 4 5
from grundy import *
parent = []
def root(x):
    if parent[x] != x:
        parent[x] = root(parent[x])
    return parent[x]
def moves(n):
    if n:
        yield n // 2
        yield n - 1
def main():
    global parent
    n, m = read(1, 99), read(0, 99)
    parent = list(range(n + 1))
    for u, v in read_edges(n, m):
        parent[root(u)] = root(v)
    sizes = {}
    for v in range(1, n + 1):
        sizes[root(v)] = sizes.get(root(v), 0) + 1
    print(sorted(sizes.values(), reverse=True), wins(split(*sizes.values())))
#### a heap and rolling rows | 4 5 1 4 2
import heapq
from grundy import *
def moves(a, b):
    a, b = sorted((a, b))
    if a:
        yield from ((a, b - k) for k in range(a, b + 1, a))
def main():
    cards = read_list(read(2, 9), 1, 9)
    heap = []
    for i, card in enumerate(cards):
        heapq.heappush(heap, (-card, i))
    (a, _), (b, _) = heapq.heappop(heap), heapq.heappop(heap)
    previous, current = [0] * 4, [1] * 4
    for card in cards:
        for j in range(1, 4):
            current[j] = previous[j - 1] + card
        previous, current = current, previous
    print(wins(-a, -b), previous, max(zip(cards, range(9)), key=lambda pair: (pair[0] % 2, -pair[1])))
#### chomp | 2 3
from typing import Iterator
from grundy import *
Rows = tuple[int, ...]
def start(n: int, m: int) -> Rows:
    return (m,) * n
def moves(*rows: int) -> Iterator[Rows]:
    for i, width in enumerate(rows):
        for j in range(i == 0, width):
            after = rows[:i] + tuple(min(j, w) for w in rows[i:])
            while after and not after[-1]:
                after = after[:-1]
            yield after
def main() -> None:
    time, linux, EOF, int_ = read(1, 5), read(1, 5), 0, 1
    print(value(time, linux) + EOF + int_, [m for m in winning_moves(time, linux)])
#### an expression tree | 3
from grundy import *
def build(depth):
    return depth if depth < 2 else (build(depth - 1), build(depth - 2))
def size(tree):
    return 1 if isinstance(tree, int) else sum(map(size, tree))
def cuts(tree):
    if isinstance(tree, tuple):
        left, right = tree
        yield left
        yield right
        for cut in cuts(left):
            yield cut, right
def start(depth):
    return (build(depth),)
def moves(tree):
    for cut in cuts(tree):
        yield [cut]
def main():
    depth = read(0, 5)
    print(build(depth), size(build(depth)), value(depth))
#### subsets of cells | 2 2
from itertools import combinations, product
from grundy import *
def start(n, m):
    return (frozenset(product(range(n), range(m))),)
def is_line(cells):
    rows, columns = zip(*cells)
    return len(set(rows)) == 1 or len(set(columns)) == 1
def moves(cells):
    for k in 1, 2:
        for taken in combinations(sorted(cells), k):
            if is_line(taken):
                yield (cells.difference(taken),)
def main():
    print(int(wins(read(1, 3), read(1, 3))))
#### a memo of the user's own | 2 2 7 3 7
from grundy import *
K = 1
memo = {}
def reach(n, seen=None):
    if n not in memo:
        memo[n] = [n - k for k in range(1, K + 1) if k <= n]
    return memo[n]
def moves(n):
    return reach(n)
def main():
    answers = []
    for _ in range(read(1, 9)):
        constants(K=read(1, 9))
        answers.append(str(value(read(1, 99))))
    print("\n".join(answers))
#### backtracking | 4
from grundy import *
def partitions(n):
    found, path = [], []
    def extend(rest, least):
        if rest == 0:
            found.append(path[:])
        for part in range(least, rest + 1):
            path.append(part)
            extend(rest - part, part)
            path.pop()
    extend(n, 1)
    return found
def mex(values):
    values = set(values)
    return min(set(range(len(values) + 1)) - values)
def moves(n):
    for parts in partitions(n):
        if len(parts) > 1 and len(set(parts)) == len(parts):
            yield split(*parts)
def main():
    n = read(1, 9)
    groups = [[] for _ in range(3)]
    for k in range(n + 4):
        group = groups[value(k) % 3]
        group.append(k)
    for group in groups:
        group.sort(reverse=True)
    print(groups, mex(value(k) for k in range(n)))
#### a token with a flag | 3 0 1 0
from grundy import *
def moves(cells, at, has_passed=False):
    if not has_passed:
        yield cells, at, True
    for step in -1, 1:
        to = at + step
        if to in range(len(cells)) and cells[to] == 0:
            after = [*cells]
            after[at] = 1
            yield after, to, has_passed
def main():
    cells = read_list(read(1, 9), 0, 1)
    starts = [i + 1 for i in range(len(cells)) if wins(cells, i)]
    print(len(starts))
    print(*starts) if starts else print(-1)
