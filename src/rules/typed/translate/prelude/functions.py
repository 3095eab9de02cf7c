"""The functions of the library, written so that they have types.

A generator is written out in the loop that reads it, and so is a function that is marked `inline` or is given
something lazy. A test of a type, `is None` among them, costs nothing. An iterator is read in one place only.
"""


@inline
def any(items):
    found = False
    for item in items:
        if item:
            found = True
            break
    return found


@inline
def all(items):
    holds = True
    for item in items:
        if not item:
            holds = False
            break
    return holds


def sum(items, start=0):
    total = start
    for item in items:
        total = total + item
    return total


def prod(items, *, start=1):
    total = start
    for item in items:
        total = total * item
    return total


@inline
def min(items, *, key=None):
    return _least(items) if key is None else _least_by(items, key)


@inline
def max(items, *, key=None):
    return _greatest(items) if key is None else _greatest_by(items, key)


def _least(items):
    found = False
    for item in items:
        if not found or item < best:
            found, best = True, item
    assert found, "min() was given no items"
    return best


def _greatest(items):
    found = False
    for item in items:
        if not found or item > best:
            found, best = True, item
    assert found, "max() was given no items"
    return best


def _least_by(items, key):
    found = False
    for item in items:
        rank = key(item)
        if not found or rank < best_rank:
            found, best, best_rank = True, item, rank
    assert found, "min() was given no items"
    return best


def _greatest_by(items, key):
    found = False
    for item in items:
        rank = key(item)
        if not found or rank > best_rank:
            found, best, best_rank = True, item, rank
    assert found, "max() was given no items"
    return best


def min_or(items, *, default, key=None):
    found = False
    for item in items:
        rank = item if key is None else key(item)
        if not found or rank < best_rank:
            found, best, best_rank = True, item, rank
    return best if found else default


def max_or(items, *, default, key=None):
    found = False
    for item in items:
        rank = item if key is None else key(item)
        if not found or rank > best_rank:
            found, best, best_rank = True, item, rank
    return best if found else default


def gcd(numbers):
    result = 0
    for number in numbers:
        result = gcd(result, number)
    return result


def lcm(numbers):
    result = 1
    for number in numbers:
        result = lcm(result, number)
    return result


@inline
def perm(n, k=None):
    return factorial(n) if k is None else comb(n, k) * factorial(min(n, k))


@inline
def divmod(a, b):
    return a // b, a % b


def _times_modulo(a, b, modulus):
    """By doubling, where the product would not fit."""
    if modulus < 3037000500:
        return a * b % modulus
    total = 0
    while b:
        if b & 1:
            total = (total - modulus + a) % modulus
        a = (a - modulus + a) % modulus
        b >>= 1
    return total


def _inverse(number, modulus):
    a, b, x, y = number, modulus, 1, 0
    while b:
        a, b, x, y = b, a % b, y, x - a // b * y
    assert a == 1, "pow() found no inverse"
    return x % modulus


def pow(base, exp, mod):
    size = abs(mod)
    base %= size
    if exp < 0:
        base, exp = _inverse(base, size), -exp
    result = 1 % size
    while exp:
        if exp & 1:
            result = _times_modulo(result, base, size)
        base = _times_modulo(base, base, size)
        exp >>= 1
    return result % mod


@inline
def next(iterator, *default):
    for item in iterator:
        return item
    assert default, "next() found no item"
    return default[0]


def reversed(items):
    if isinstance(items, dict):
        yield from list(items)[::-1]
    else:
        for index in range(len(items) - 1, -1, -1):
            if index >= len(items):
                return
            yield items[index]


def map(function, items):
    for item in items:
        yield function(item)


def starmap(function, rows):
    for row in rows:
        yield function(*row)


def filter(function, items):
    for item in items:
        if item if function is None else function(item):
            yield item


def filterfalse(function, items):
    for item in items:
        if not (item if function is None else function(item)):
            yield item


def zip(rows):
    if rows:
        for index in range(min([len(row) for row in rows])):
            yield tuple(row[index] for row in rows)


def chain(iterables):
    for items in iterables:
        yield from items


@inline
def from_iterable(iterables):
    return (item for items in iterables for item in items)


@inline
def sorted(items, *, key=None, reverse=False):
    if key is None:
        ordered = sorted(items)
        if reverse:
            ordered.reverse()
        return ordered
    given = list(items)
    # The index keeps equal keys in their order, and the items from being compared.
    order = sorted([(key(item), -index if reverse else index) for index, item in enumerate(given)])
    if reverse:
        order.reverse()
    return [given[abs(entry[1])] for entry in order]


def _product(given, repeat):
    assert repeat >= 0, "product() cannot repeat a negative number of times"
    pools = [tuple(items) for _ in range(repeat) for items in given]
    if not all(pools):
        return
    places = [0] * len(pools)
    column = 0
    while column >= 0:
        yield tuple(pool[place] for pool, place in zip(pools, places))
        column = len(pools) - 1
        while column >= 0 and places[column] == len(pools[column]) - 1:
            places[column] = 0
            column -= 1
        if column >= 0:
            places[column] += 1


def _choices(pool, r, gap):
    """The ways to choose r places in order, each at least `gap` after the last."""
    assert r >= 0, "a negative number of items cannot be chosen"
    places = [gap * each for each in range(r)]
    column = -1 if r and places[-1] >= len(pool) else 0
    while column >= 0:
        yield tuple(pool[place] for place in places)
        column = r - 1
        while column >= 0 and places[column] == len(pool) - 1 - gap * (r - 1 - column):
            column -= 1
        if column >= 0:
            places[column] += 1
            for later in range(column + 1, r):
                places[later] = places[later - 1] + gap


def _pairs(pool, gap):
    for i in range(len(pool)):
        for j in range(i + gap, len(pool)):
            yield pool[i], pool[j]


@inline
def combinations(iterable, r):
    return _pairs(tuple(iterable), 1) if _is_known(r == 2) else _choices(tuple(iterable), r, 1)


@inline
def combinations_with_replacement(iterable, r):
    return _pairs(tuple(iterable), 0) if _is_known(r == 2) else _choices(tuple(iterable), r, 0)


def _arrangements(pool, r):
    """Backtracks over the places that are taken."""
    assert r >= 0, "a negative number of items cannot be chosen"
    places, taken, place = [], [False] * len(pool), 0
    while r <= len(pool):
        if len(places) == r:
            yield tuple(pool[each] for each in places)
            place = len(pool)
        while place < len(pool) and taken[place]:
            place += 1
        if place < len(pool):
            taken[place] = True
            places.append(place)
            place = 0
        elif places:
            place = places.pop()
            taken[place] = False
            place += 1
        else:
            return


@inline
def permutations(iterable, r=None):
    pool = tuple(iterable)
    return _arrangements(pool, len(pool) if r is None else r)


def accumulate(iterable, func=None, *, initial=None):
    started = initial is not None
    if initial is not None:
        total = initial
        yield total
    for item in iterable:
        total = item if not started else total + item if func is None else func(total, item)
        started = True
        yield total


def pairwise(items):
    started = False
    for item in items:
        if started:
            yield last, item
        started, last = True, item


def takewhile(predicate, items):
    for item in items:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate, items):
    dropping = True
    for item in items:
        dropping = dropping and bool(predicate(item))
        if not dropping:
            yield item


def compress(items, selectors):
    for item, selector in zip(items, selectors):
        if selector:
            yield item


def repeat(item, times=None):
    for _ in count() if times is None else range(times):
        yield item


def cycle(iterable):
    items = tuple(iterable)
    if items:
        for index in count():
            yield items[index % len(items)]


def _sliced(items, start, stop, step):
    if stop is None or max(start, stop) > 0:
        index = 0
        for item in items:
            if index >= start and (index - start) % step == 0 and (stop is None or index < stop):
                yield item
            index += 1
            if stop is not None and index >= max(start, stop):
                return


@inline
def islice(items, *bounds):
    if len(bounds) == 1:
        return _sliced(items, 0, bounds[0], 1)
    return _sliced(items, bounds[0] or 0, bounds[1], bounds[2] or 1 if len(bounds) == 3 else 1)


def groupby(iterable, key=None):
    items = tuple(iterable)
    ranks = items if key is None else [key(item) for item in items]
    start = 0
    for stop in range(1, len(items) + 1):
        if stop == len(items) or ranks[stop] != ranks[start]:
            yield ranks[start], _as_iterator(items[start:stop])
            start = stop


def zip_longest(first, second, *, fillvalue=None):
    left, right = tuple(first), tuple(second)
    for index in range(max(len(left), len(right))):
        yield left[index] if index < len(left) else fillvalue, right[index] if index < len(right) else fillvalue


@inline
def reduce(function, items, *initial):
    started = len(initial) > 0
    if initial:
        total = initial[0]
    for item in items:
        total = function(total, item) if started or len(initial) > 0 else item
        started = True
    assert started, "reduce() was given no items"
    return total


@inline
def partial(function, *first):
    return lambda *rest: function(*first, *rest)


@inline
def itemgetter(index):
    return lambda items: items[index]


@inline
def eq(a, b):
    return a == b


@inline
def ne(a, b):
    return a != b


@inline
def lt(a, b):
    return a < b


@inline
def le(a, b):
    return a <= b


@inline
def gt(a, b):
    return a > b


@inline
def ge(a, b):
    return a >= b


@inline
def not_(a):
    return not a


def bisect_left(a, x, lo=0, hi=None, *, key=None):
    stop = len(a) if hi is None else hi
    while lo < stop:
        middle = (lo + stop) // 2
        if (a[middle] if key is None else key(a[middle])) < x:
            lo = middle + 1
        else:
            stop = middle
    return lo


def bisect_right(a, x, lo=0, hi=None, *, key=None):
    stop = len(a) if hi is None else hi
    while lo < stop:
        middle = (lo + stop) // 2
        if x < (a[middle] if key is None else key(a[middle])):
            stop = middle
        else:
            lo = middle + 1
    return lo


@inline
def bisect(a, x, lo=0, hi=None, *, key=None):
    return bisect_right(a, x, lo, hi, key=key)


@inline
def insort_left(a, x):
    a.insert(bisect_left(a, x), x)


@inline
def insort_right(a, x):
    a.insert(bisect_right(a, x), x)


@inline
def insort(a, x):
    insort_right(a, x)


def _rise(heap, top, place):
    while place > top and heap[place] < heap[(place - 1) // 2]:
        parent = (place - 1) // 2
        heap[place], heap[parent] = heap[parent], heap[place]
        place = parent


def _sink(heap, top):
    """Goes down to a leaf and back up, which leaves the items where Python does."""
    place = top
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], heap[child] = heap[child], heap[place]
        place = child
    _rise(heap, top, place)


def heappush(heap, item):
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


def heapreplace(heap, item):
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least


def heappop(heap):
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap, item):
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap):
    for top in reversed(range(len(heap) // 2)):
        _sink(heap, top)


@inline
def nsmallest(n, items, key=None):
    return sorted(items, key=key)[: max(n, 0)]


@inline
def nlargest(n, items, key=None):
    return sorted(items, key=key, reverse=True)[: max(n, 0)]


def Counter(items):
    counts = Counter()
    counts.update(items)
    return counts


@inline
def fromkeys(keys, value=None):
    return {key: value for key in keys}


@inline
def copy(value):
    return value.copy() if isinstance(value, (list, set, dict)) else value


def deepcopy(value):
    if isinstance(value, list):
        return [deepcopy(item) for item in value]
    if isinstance(value, dict):
        return {key: deepcopy(item) for key, item in value.items()}
    if _is_frozen(value):
        return value
    return set(value) if isinstance(value, set) else tuple(deepcopy(item) for item in value)


@inline
def setrecursionlimit(limit):
    pass


def _range_length(start, stop, step):
    return max(0, -((start - stop) // step))


@inline
def _in_range(number, start, stop, step):
    is_within = start <= number < stop if step > 0 else stop < number <= start
    return is_within and (step == 1 or (number - start) % step == 0)


def _has(items, wanted):
    for item in items:
        if item == wanted:
            return True
    return False


@inline
def _has_optional(items, wanted):
    return wanted is not None and _present(wanted) in items


def _is_true(value):
    return value is not None and value != 0 and value != ()


def _add_nested(left, right):
    if isinstance(left, tuple):
        return tuple(left) + tuple(right)
    return int(left) + int(right)


