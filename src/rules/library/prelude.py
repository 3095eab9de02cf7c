"""The library functions that are lazy or call back into a rule.

A name that starts with `_` stands in for the built-in function or method of that name when it is given keywords or a
generator. Some that are not defined here, such as `_sort_by`, are written in Rust.
"""

from bisect import bisect_left, bisect_right
from collections import deque


def _missing():
    """Stands for an argument that was left out: no rule can name it."""


def any(items):
    found = _has_truth(items, True)
    if found is not None:
        return found
    for item in items:
        if item:
            return True
    return False


def all(items):
    found = _has_truth(items, False)
    if found is not None:
        return not found
    for item in items:
        if not item:
            return False
    return True


def next(iterator, default=_missing):
    assert iter(iterator) is iterator, "next() needs an iterator"
    for item in iterator:
        return item
    assert default is not _missing, "next() found no item"
    return default


def enumerate(iterable, start=0):
    for item in iterable:
        yield start, item
        start += 1


def zip(*iterables, strict=False):
    return _zip_strictly(iterables) if strict else _zip(iterables) or _zip_lazily(iterables)


def _zip_lazily(iterables):
    if len(iterables) == 2:
        yield from zip(iterables[0], iterables[1])  # A loop over zip() is compiled in place.
    elif len(iterables) == 3:
        yield from zip(iterables[0], iterables[1], iterables[2])
    else:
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


def _zip_strictly(iterables):
    for row in zip_longest(*iterables, fillvalue=_missing):
        assert _missing not in row, "the arguments of zip() differ in length"
        yield row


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


def _list(items):
    return list(items)


def _contains(items, wanted):
    for item in items:
        if item == wanted:
            return True
    return False


def _extend(items, more):
    for item in more:
        items.append(item)


def _concatenate(items, more):
    _extend(items, more)
    return items


def _update(container, more):
    if isinstance(container, set):
        for item in more:
            container.add(item)
    else:
        for item in more:
            container.update((item,))


def _isdisjoint(container, items):
    return not any(item in container for item in items)


def _fill(dictionary, key, make):
    value = dictionary[key] = make()
    return value


def _fromkeys(keys, value=None):
    return {key: value for key in keys}


def _maketrans(old, new=None, dropped=""):
    if new is None:
        return {ord(key) if isinstance(key, str) else key: value for key, value in old.items()}
    assert len(old) == len(new), "the strings of maketrans() differ in length"
    return dict(zip(map(ord, old), map(ord, new))) | {ord(letter): None for letter in dropped}


def cmp_to_key(mycmp):
    """Only `sorted`, `sort`, `min` and `max` know what to do with this pair: it cannot be called."""
    return _missing, mycmp


def _merge_sort(items, compare):
    if len(items) < 2:
        return items
    left, right = _merge_sort(items[: len(items) // 2], compare), _merge_sort(items[len(items) // 2 :], compare)
    merged, taken = [], 0
    for item in left:
        while taken < len(right) and compare(right[taken], item) < 0:
            merged.append(right[taken])
            taken += 1
        merged.append(item)
    return merged + right[taken:]


def _sorted(items, *, key=None, reverse=False):
    items = list(items)
    if isinstance(key, tuple):
        return _merge_sort(items[::-1], key[1])[::-1] if reverse else _merge_sort(items, key[1])
    return _sort_by(items, items if key is None else [key(item) for item in items], reverse)


def _sort(items, *, key=None, reverse=False):
    assert isinstance(items, list), "only a list has the method sort()"
    # As in Python, the list is empty while the keys are found.
    unsorted = items[:]
    items.clear()
    items[:] = _sorted(unsorted, key=key, reverse=reverse)


def _extreme(items, key, default, largest):
    found = False
    best = least = None
    if len(items) == 1:
        items = items[0]
    if isinstance(key, tuple):
        for item in items:
            if not found or key[1](item, best) * (1 if largest else -1) > 0:
                found, best = True, item
    else:
        for item in items:
            rank = item if key is None else key(item)
            if not found or (rank > least if largest else rank < least):
                found, best, least = True, item, rank
    assert found or default is not _missing, "min() or max() was given nothing to choose from"
    return best if found else default


def _min(*items, key=None, default=_missing):
    return _extreme(items, key, default, False)


def _max(*items, key=None, default=_missing):
    return _extreme(items, key, default, True)


def _sum(items, start=0):
    if iter(items) is not items:
        return sum(items, start)
    for item in items:
        start = start + item
    return start


def _pow(base, exp, mod=None):
    return pow(base, exp, mod)


def _int(text, base):
    return int(text, base)


def _deque(iterable=(), maxlen=None):
    return deque(iterable, maxlen)


def _split(text, sep=None, maxsplit=-1):
    return text.split(sep, maxsplit)


def _rsplit(text, sep=None, maxsplit=-1):
    return text.rsplit(sep, maxsplit)


def prod(items, *, start=1):
    for item in items:
        start = start * item
    return start


def perm(n, k=None):
    assert n >= 0 and (k is None or k >= 0), "perm() was given a negative number"
    return 0 if k is not None and k > n else prod(range(n, 0 if k is None else n - k, -1))


def reduce(function, items, total=_missing):
    if total is _missing:
        items = iter(items)
        total = next(items, _missing)
        assert total is not _missing, "reduce() was given no items and no first value"
    for item in items:
        total = function(total, item)
    return total


def partial(function, *first):
    return lambda *rest: function(*first, *rest)


def itemgetter(index, *others):
    if others:
        return lambda items: tuple([items[each] for each in (index, *others)])
    return lambda items: items[index]


def _bisect_left(a, x, lo=0, hi=None, *, key=None):
    if key is None:
        return bisect_left(a, x, lo, hi)
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (middle + 1, hi) if key(a[middle]) < x else (lo, middle)
    return lo


def _bisect_right(a, x, lo=0, hi=None, *, key=None):
    if key is None:
        return bisect_right(a, x, lo, hi)
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        lo, hi = (lo, middle) if x < key(a[middle]) else (middle + 1, hi)
    return lo


def insort_left(a, x, lo=0, hi=None, *, key=None):
    a.insert(bisect_left(a, x, lo, hi) if key is None else bisect_left(a, key(x), lo, hi, key=key), x)


def insort_right(a, x, lo=0, hi=None, *, key=None):
    a.insert(bisect_right(a, x, lo, hi) if key is None else bisect_right(a, key(x), lo, hi, key=key), x)


def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def setrecursionlimit(limit):
    pass


def flush():
    pass
