"""Prints random programs over strings, containers and generators, with what CPython prints: programs.py SEED COUNT.

Each program is followed by a line `#> TEXT` for each line that it prints, by `#! error` if it then fails, and by a
form feed. Its variables share their containers, and most of its expressions can change them.
"""

import contextlib
import io
import random
import re
import sys
import warnings

warnings.simplefilter("ignore")

# In a template, $I is an integer, $N a small one, $B a boolean, $W a string, $L a list, $T a tuple, $S a set, $D a
# dictionary, $C a counter, $Q a deque, $V a view of keys, $G an iterator, $E any iterable of integers and $A anything.
GRAMMAR = {
    "N": ("0; 1; 2; 3; -1; -2; 5", "($I % 4); ($I % 7 - 3)"),
    "I": (
        "x; y; 0; 1; 2; 7; (-3); 12",
        """($I + $I); ($I - $I); ($I * $N); ($B + $B); len($W); len($L); len($D); len($Q); len($V); sum($E); sum($E, $I)
        sum($E, start=$I); max($E, default=$I); min([$I, *$E]); max(chain([$I], $E)); next($G, $I); $C[$N]; $C.total()
        $D.get($N, $I); $D.setdefault($N, $I); $D.pop($N, $I); $W.count($W); $W.find($W); $W.rfind($W, $N); tick($I)
        $W.find($W, $N, $N); $W.count($W, $N); ord(($W + "z")[0]); int(str($I)); int(" -1_0 "); int(f"{$I:x}", 16); z[$N]
        bisect_left(sorted($E), $I); bisect(sorted($E), $I, key=abs); reduce(xor, $E, $I); ($L + [1]).pop(); push(l, $I)
        min($I, inf); max(-inf, $I); min([$I, *$E], key=cmp_to_key(lambda p, q: p % 3 - q % 3)); perm($I % 6, $I % 4)
        max([$I, *$E], key=$C.__getitem__); heappushpop(h, $I); itemgetter(-1)([1, *$E]); partial(max, $I)($I)
        round($I); sum(map(abs, $E)); max(v * $N for v in chain([1], $E)); sum(v > 0 for v in $E); len(set($W))""",
    ),
    "B": (
        "True; False; (x < y)",
        """($I < $I); ($I == $B); ($W < $W); ($W == $W); ($W in $W); ($I in $E); ($N in $G); ($N in $D); ($C == $C); ($C <= $C)
        ($C > $C); ($C == $D); ($D == $D); ($V == $S); ($V == $V); ($S <= $V); ($V == $L); ($V > $V); ($Q == $Q); (not $A)
        (($N, $N) in $D.items()); ($D.items() == $D.items()); ($D.values() == $D.values()); ($N in $D.values()); bool($A)
        ($L is $L); ($B is True); ($A is None); ($B & $B); ($B | $B); ($B ^ $B); max($B, $B); $W.startswith($W); any($E)
        $W.endswith(($W, $W)); $W.startswith($W, $N); $W.isdigit(); $W.isalpha(); $W.islower(); $W.isupper(); all($E)
        $W.isspace(); $W.isalnum(); isinstance($A, (int, str)); isinstance($A, bool); isinstance($A, (dict, list))
        $S.isdisjoint($E); $V.isdisjoint($E); $S.issuperset($L); $S.issubset($E); (type($I) == type($B)); ($A == $A)
        ($I < inf); ($I in ($B, $I))""",
    ),
    "W": (
        "w; ''; 'a'; 'ab'; 'AB-ab'; ' a  b '; 'aaa'; '12'; 'é中'; '-'",
        """($W + $W); ($W * ($I % 3)); $W[$N:]; $W[$N:$N]; $W[::-1]; ($W + "x")[-1]; str($A); repr($W); $W.replace($W, $W)
        $W.replace($W, $W, $N); $W.strip(); $W.strip($W); $W.lstrip($W); $W.rstrip(); $W.upper(); $W.lower(); bin($I); hex($I)
        $W.join(map(str, $E)); $W.join(sorted($W)); "".join(reversed($W)); $W.zfill($N); $W.center($I % 9, "*"); oct($I)
        $W.ljust($N); $W.rjust($N, "0"); $W.removeprefix($W); $W.removesuffix($W); chr(97 + $I % 26); f"{$I}:{$W}|{$B}"
        f"{$I:5}{$I:<4d}|{$I:+}{$I:06b}{$I:#x}{$I * 1001:,}"; f"{$W:>6}{$W:*^5}{$W!r}{$W:.1}{$B:>2}"; f"{x=} {$L} {$I:.2f}"
        f"{$I:0{$I % 5 + 1}}"; ("%d %s %3d|%-3s|%03d%%" % ($I, $A, $I, $W, $I)); ("%s" % $L); "{} {{{}}}".format($I, $W)
        "{1}{0:>3}".format($I, $A); "{k}!".format(k=$I); format($I, "b"); $W.translate(str.maketrans("ab", "ba", "-"))
        max($W, $W); "aB cD".title(); "aB cD".swapcase(); "aB cD".capitalize(); "".join(k for k, _ in groupby($W))
        "".join(map(str.upper, $W)); ascii_lowercase[$N]""",
    ),
    "L": (
        "l; m; rows[0]; rows[-1]; [1, 2]",
        """($L + $L); $L[:]; $L[$N:$N]; list($E); sorted($E); sorted($E, key=abs, reverse=$B); [$I, $I]; $L.copy(); copy($L)
        [v + $I for v in $E]; deepcopy(rows)[0]; nsmallest($N, $E); nlargest(2, $E, key=lambda v: v % 3); same($L)
        sorted($E, key=cmp_to_key(lambda p, q: q % 4 - p % 4), reverse=$B); [len(list(run)) for _, run in groupby($E)]
        [k for k, _ in groupby($E, lambda v: v % 2)]; [next(run) for _, run in groupby($E)]; ($L if $B else $L); ($L or $L)
        [sum(p) for p in product($T, $T)]; [sum(p) for p in permutations($T[:4], $I % 4)]; sum(rows, [])
        [p[0] - p[-1] for p in combinations_with_replacement($T[:3], 2)]; [sum(p) for p in combinations($T, $I % 4)]""",
    ),
    "T": ("(x, y); (); (3, 1, 2)", "tuple($E)[:5]; ($I, $I); (*$E, $I)[:5]; divmod($I, 3)"),
    "S": ("s; t; {1, 2}", "set($E); ($S | $S); ($S - $S); ($S ^ $S); ($S & $S); $S.union($E); {v % 5 for v in $E}; $S.copy()"),
    "D": (
        "d; e; {1: 2, 0: 1}",
        "dict(zip($E, $E)); dict(enumerate($E)); ($D | $D); {**$D, $N: $I}; $D.copy(); dict($C); dict.fromkeys($E, $I); dict(z)",
    ),
    "C": ("c; Counter()", "Counter($E); ($C + $C); ($C - $C); ($C & $C); ($C | $C); Counter($D); $C.copy(); Counter({1: 0})"),
    "Q": ("q; deque()", "deque($E); deque($E, 3); deque($E, maxlen=2); $Q.copy()"),
    "V": ("keys; d.keys()", "$D.keys(); $C.keys()"),
    "G": (
        "g; iter(l); counted($I)",
        """iter($E); (v + x for v in $E); map(tick, $E); filter(None, $E); reversed($L); reversed($Q); reversed($D); relay($G)
        islice($G, $I % 4); islice($E, 1, None, 2); accumulate($E); chain($E, $E); chain.from_iterable(rows); $C.elements()
        takewhile(lambda v: v < 7, $E); dropwhile(lambda v: v < 2, $E); islice(cycle($T), 5); repeat($I, $N); tee($E)[1]
        compress($E, $E); starmap(max, zip($E, $E)); map(sum, zip_longest($T, $T, fillvalue=1)); map(min, $E, $E)
        (p - v for p, v in pairwise($E)); filterfalse(lambda v: v % 2, $E); (p * v for p, v in enumerate($E, $N))""",
    ),
    "E": ("l; (4, 0, -1); range(3); values; q; d", "$L; $T; $G; $G; sorted($S); $D; $V; $D.values(); $Q; range($N, $I % 9, 2)"),
    "A": (
        "None; x; w; l",
        """$I; $B; $W; $L; $T; sorted($S); $D; $Q; list($G); list($C.items()); $C.most_common(); $C.most_common($N); $V
        $W.split(); $W.split($W + "a"); $W.split(None, $N); $W.rsplit("a", $N); $W.rsplit(maxsplit=1); $W.partition("a")
        $W.rpartition("b"); list($W); list($D.items()); sorted($V & $S); sorted($V - $L); sorted($S ^ $V); [$A, $A]; ($A,)
        {$W: $A}; list(zip($E, $W)); list(zip($T, $T, $T, $T)); frozenset($T); {frozenset($T), frozenset($T)}; min($I, $B)
        sorted([frozenset($T), frozenset($T), frozenset($T)]); ($I + inf); ($A and $A); "a\\r\\nb\\n\\nc".splitlines()""",
    ),
}
STATEMENTS = """print($A); print($A); print($A, $A, sep=$W); print(*$E); print($B, $I, end=$W + "\\n"); print($W); x = $I; y += $I
    w = $W[:9]; l = $L; m = $L; l += $T; m *= $I % 3; l.append($I); m.extend(v for v in $T if v not in m); l.sort(key=abs)
    l += (len(l) for _ in range(2)); l[$N:$N] = $E; del m[$N:]; rows.append($L); rows[0] = $L; rows = deepcopy(rows); m.reverse()
    s = $S; t = $S; s |= $S; t -= $S; s.add($I); t.update(len(t) for _ in range(3)); s.difference_update($L); d = $D; e = $D
    d[$N] = $I; e |= $D; d.update($D); e.update((len(e), v) for v in $T); d.pop($N, 0); d and print(d.popitem()); c = $C
    c[$N] -= 1; c += $C; c -= $C; c &= $C; c |= $C; c.update($E); c.subtract($E); del c[$N]; z[$N] += 1; q = $Q; q.append($I)
    q.appendleft($I); q and print(q.popleft()); q.rotate($N); q.extendleft($T); q += $T; q.reverse()
    q.insert($N, $I); q and q.remove(q[-1]); g = $G; keys, values = $D.keys(), $D.values(); heappush(h, $I); h = list($E); heapify(h)
    h and print(heappop(h), h); h and heapreplace(h, $I); insort(m, $I); x, *m = $I, *$E; l, l[:0] = $L, $T; x = y = $I
    for v in islice($E, 9): print(v, $I); for v in islice(l, 9): l.remove(v); for v, p in $D.items(): y += p"""
HEAD = """from bisect import *
from collections import Counter, defaultdict, deque
from copy import copy, deepcopy
from functools import cmp_to_key, partial, reduce
from heapq import *
from itertools import *
from math import inf, perm
from operator import itemgetter, xor
from string import ascii_lowercase
ticks = []
def tick(v):
    ticks.append(v)
    return len(ticks) + v
def push(items, v):
    if len(items) < 20:
        items.append(v)
    return v
def same(items):
    return items
def counted(n):
    for v in range(n % 4):
        yield tick(v)
    return n
def relay(items):
    result = yield from items
    yield -1 if result is None else result
def main():
    x, y, w, l, s, d, h = 5, -2, "abba", [3, 1, 2], {1, 5}, {2: 1, 1: 0}, [1]
    m, t, e, c, q, z = l, s, d, Counter([1, 1, 2]), deque([1, 2]), defaultdict(lambda: len(ticks))
    rows, keys, values, g = [l, [0], l], d.keys(), d.values(), counted(3)
"""
TAIL = "    print(x, y, l, m, rows, sorted(s), sorted(t), d, e, dict(c), q, dict(z), h, keys, len(ticks))\n"


def choose(options: str) -> str:
    return random.choice([option.strip() for option in options.replace("\n", ";").split(";")])


def expand(template: str, depth: int, in_string: bool = False) -> str:
    def one(found: re.Match[str]) -> str:
        leaves, branches = GRAMMAR[found[1]]
        # The fields of an f-string cannot hold its own quotes.
        is_field = in_string or 'f"' in template
        while True:
            text = expand(choose(leaves if random.random() > depth / 2 else branches), depth - 1, is_field)
            if not (is_field and re.search(r'["\\]', text)):
                return f"({text})" if is_field else text

    return re.sub(r"\$(\w)", one, template)


class TooLong(Exception):
    """A program that feeds a loop with its own items may never end."""


def run(text: str) -> str | None:
    """What the program prints, as comments, or None if it runs for too long."""
    printed, steps, names = io.StringIO(), iter(range(20000)), {}

    def trace(*_: object) -> object:
        if next(steps, None) is None:
            raise TooLong
        return trace

    exec(text, names)
    ending = ""
    try:
        with contextlib.redirect_stdout(printed):
            sys.settrace(trace)
            names["main"]()
    except (TooLong, RuntimeError):  # CPython notices sooner that a dictionary has grown under an iterator.
        return None
    except Exception:
        ending = "#! error\n"
    finally:
        sys.settrace(None)
    return "".join(f"#> {line}\n" for line in printed.getvalue().split("\n")[:-1]) + ending


def program() -> str:
    while True:
        text = HEAD + "".join(f"    {expand(choose(STATEMENTS), 3)}\n" for _ in range(12)) + TAIL
        if (printed := run(text)) is not None:
            return text + printed


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    sys.stdout.reconfigure(encoding="utf-8")
    for _ in range(int(sys.argv[2])):
        print(program() + "\f")
