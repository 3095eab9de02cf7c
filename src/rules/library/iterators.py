"""The functions of `itertools`. This continues prelude.py, and uses its names."""


def product(*iterables, repeat=1):
    assert repeat >= 0, "product() cannot repeat a negative number of times"
    return _product([tuple(items) for items in iterables] * repeat, 0)


def combinations(iterable, r):
    assert r >= 0, "combinations() cannot choose a negative number of items"
    return _combinations(tuple(iterable), r)


def combinations_with_replacement(iterable, r):
    assert r >= 0, "combinations_with_replacement() cannot choose a negative number of items"
    return _with_replacement(tuple(iterable), r)


def permutations(iterable, r=None):
    pool = tuple(iterable)
    assert r is None or r >= 0, "permutations() cannot choose a negative number of items"
    return _permutations(pool, len(pool) if r is None else r)


def _from_iterable(iterables):
    for items in iterables:
        yield from items


def chain(*iterables):
    return _chain(iterables) or _from_iterable(iterables)


def count(start=0, step=1):
    while True:
        yield start
        start += step


def accumulate(iterable, func=None, *, initial=None):
    sums = func is None and _sums((iterable,) if initial is None else (iterable, (initial,)))
    return sums or _accumulate(iterable, func, initial)


def _accumulate(iterable, func, total):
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


def dropwhile(predicate, items):
    items = iter(items)
    for item in items:
        if not predicate(item):
            yield item
            break
    yield from items


def filterfalse(function, items):
    for item in items:
        if not (item if function is None else function(item)):
            yield item


def compress(data, selectors):
    for item, selected in zip(data, selectors):
        if selected:
            yield item


def starmap(function, items):
    for item in items:
        yield function(*item)


def _group(shared, key, turn):
    """One run of `groupby`. `shared` is the items, the function, the item in hand, its key, and whose turn it is."""
    if shared[4] != turn:
        return
    item, shared[2] = shared[2], _missing
    yield item
    if shared[4] != turn:
        return
    function = shared[1]
    for item in shared[0]:
        other = item if function is None else function(item)
        if other != key:
            shared[2], shared[3] = item, other
            return
        yield item
        if shared[4] != turn:
            return


def groupby(iterable, key=None):
    return _runs(iterable) if key is None and isinstance(iterable, (str, tuple)) else _groups(iterable, key)


def _runs(items):
    start, size = 0, len(items)
    while start < size:
        first, end = items[start], start + 1
        while end < size and items[end] == first:
            end += 1
        run = iter(items[start:end])
        yield first, run
        for _ in run:  # A run ends as soon as the next is asked for.
            pass
        start = end


def _groups(iterable, key):
    shared = [iter(iterable), key, _missing, None, 0]
    last = _missing
    while True:
        shared[4] += 1
        if shared[2] is _missing or shared[3] == last:
            for item in shared[0]:
                other = item if key is None else key(item)
                if other != last:
                    shared[2], shared[3] = item, other
                    break
            else:
                return
        last = shared[3]
        yield last, _group(shared, last, shared[4])


def islice(items, first, stop=_missing, step=None):
    start, stop = (0, first) if stop is _missing else (first or 0, stop)
    step = 1 if step is None else step
    assert start >= 0 and step > 0 and (stop is None or stop >= 0), "the bounds of islice() must not be negative"
    for place, item in zip(range(2**62 if stop is None else max(start, stop)), items):
        if place >= start and (place - start) % step == 0:
            yield item


def repeat(object, times=None):
    while times is None:
        yield object
    for _ in range(times):
        yield object


def cycle(items):
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def zip_longest(*iterables, fillvalue=None):
    iterators, live = [iter(items) for items in iterables], len(iterables)
    while live:
        row = []
        for place, iterator in enumerate(iterators):
            for item in iterator or ():
                row.append(item)
                break
            else:
                live -= iterator is not None
                iterators[place] = None
                row.append(fillvalue)
        if live:
            yield tuple(row)


def _branch(items, own, queues):
    while True:
        if not own:
            for item in items:
                for queue in queues:
                    queue.append(item)
                break
            else:
                return
        yield own.popleft()


def tee(items, n=2):
    items, queues = iter(items), [deque() for _ in range(n)]
    return tuple([_branch(items, own, queues) for own in queues])
