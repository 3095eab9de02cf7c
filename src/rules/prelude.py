"""The library functions that are lazy or call back into a rule.

A name that starts with `_` stands in for the built-in function or method of that name when it is given keywords.
"""


def _missing():
    """Stands for an argument that was left out: no rule can name it."""


def any(items):
    for item in items:
        if item:
            return True
    return False


def all(items):
    for item in items:
        if not item:
            return False
    return True


def iter(items):
    yield from items


def next(iterator, *default):
    assert not isinstance(iterator, (tuple, list, set, frozenset, dict, range, str)), "next() needs an iterator"
    for item in iterator:
        return item
    assert default, "next() found no item"
    return default[0]


def enumerate(iterable, start=0):
    for item in iterable:
        yield start, item
        start += 1


def zip(*iterables, strict=False):
    if strict:
        iterables = [list(items) for items in iterables]
        assert len({len(items) for items in iterables}) <= 1, "the arguments of zip() differ in length"
    if len(iterables) == 2:
        yield from zip(iterables[0], iterables[1])  # A loop over zip() is compiled in place.
        return
    iterators = [iter(items) for items in iterables]
    while iterators:
        row = []
        for iterator in iterators:
            for item in iterator:
                row.append(item)
                break
            else:
                return
        yield tuple(row)


def _backwards(items, index):
    while 0 <= index < len(items):
        yield items[index]
        index -= 1


def reversed(items):
    return _backwards(list(items) if isinstance(items, dict) else items, len(items) - 1)


def map(function, items, *others):
    if others:
        for row in zip(items, *others):
            yield function(*row)
    else:
        for item in items:
            yield function(item)


def filter(function, items):
    for item in items:
        if item if function is None else function(item):
            yield item


def _sorted(items, *, key=None, reverse=False):
    items = list(items)
    if key is None:
        return sorted(items[::-1])[::-1] if reverse else sorted(items)
    keys = [key(item) for item in items]
    # The index keeps equal keys in their order, and the items from being compared.
    sign = -1 if reverse else 1
    order = sorted([(each, sign * index) for index, each in enumerate(keys)])
    return [items[sign * index] for _, index in order[::sign]]


def _sort(items, *, key=None, reverse=False):
    items[:] = _sorted(items, key=key, reverse=reverse)


def _extreme(items, key, default, largest):
    found = False
    best = least = None
    for item in items[0] if len(items) == 1 else items:
        rank = item if key is None else key(item)
        if not found or (rank > least if largest else rank < least):
            found, best, least = True, item, rank
    assert found or default != _missing, "min() or max() was given nothing to choose from"
    return best if found else default


def _min(*items, key=None, default=_missing):
    return _extreme(items, key, default, False)


def _max(*items, key=None, default=_missing):
    return _extreme(items, key, default, True)


def _sum(items, start=0):
    return sum(items, start)


def _pow(base, exp, mod=None):
    return base**exp if mod is None else pow(base, exp, mod)


def prod(items, *, start=1):
    for item in items:
        start = start * item
    return start


def _product(pools):
    if not all(pools):
        return
    places = [0] * len(pools)
    row = [pool[0] for pool in pools]
    while True:
        yield tuple(row)
        for column in range(len(pools) - 1, -1, -1):
            pool = pools[column]
            place = places[column] = (places[column] + 1) % len(pool)
            row[column] = pool[place]
            if place:
                break
        else:
            return


def product(*iterables, repeat=1):
    assert repeat >= 0, "product() cannot repeat a negative number of times"
    return _product([tuple(items) for items in iterables] * repeat)


def _choices(pool, r, gap):
    """The ways to choose r places in order, each at least `gap` after the last."""
    places = [gap * column for column in range(r)]
    if r and places[-1] >= len(pool):
        return
    while True:
        yield tuple(pool[place] for place in places)
        column = r - 1
        while column >= 0 and places[column] == len(pool) - 1 - gap * (r - 1 - column):
            column -= 1
        if column < 0:
            return
        places[column] += 1
        for later in range(column + 1, r):
            places[later] = places[later - 1] + gap


def combinations(iterable, r):
    assert r >= 0, "combinations() cannot choose a negative number of items"
    return _choices(tuple(iterable), r, 1)


def combinations_with_replacement(iterable, r):
    assert r >= 0, "combinations_with_replacement() cannot choose a negative number of items"
    return _choices(tuple(iterable), r, 0)


def _arrangements(chosen, pool, r):
    if r == 0:
        yield chosen
    elif r <= len(pool):
        for index, item in enumerate(pool):
            yield from _arrangements(chosen + (item,), pool[:index] + pool[index + 1 :], r - 1)


def permutations(iterable, r=None):
    pool = tuple(iterable)
    assert r is None or r >= 0, "permutations() cannot choose a negative number of items"
    return _arrangements((), pool, len(pool) if r is None else r)


def chain(*iterables):
    for items in iterables:
        yield from items


def count(start=0, step=1):
    while True:
        yield start
        start += step


def accumulate(iterable, func=None, *, initial=None):
    total = initial
    if total is not None:
        yield total
    for item in iterable:
        total = item if total is None else total + item if func is None else func(total, item)
        yield total


def pairwise(items):
    last = None
    for index, item in enumerate(items):
        if index:
            yield last, item
        last = item


def takewhile(predicate, items):
    for item in items:
        if not predicate(item):
            return
        yield item


def reduce(function, items, *initial):
    items = iter(items)
    total = initial[0] if initial else next(items)
    for item in items:
        total = function(total, item)
    return total


def bisect_left(a, x, lo=0, hi=None):
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (middle + 1, hi) if a[middle] < x else (lo, middle)
    return lo


def bisect_right(a, x, lo=0, hi=None):
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (lo, middle) if x < a[middle] else (middle + 1, hi)
    return lo


def _union(first, *rest):
    return first.union(*rest)


def _intersection(first, *rest):
    return first.intersection(*rest)


def _difference(first, *rest):
    return first.difference(*rest)


def _symmetric_difference(first, *rest):
    return first.symmetric_difference(*rest)


def setrecursionlimit(limit):
    pass
