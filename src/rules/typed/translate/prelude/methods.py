# The methods of lists, sets and dictionaries, and slices with a step.


def _clamped(bound, length, step, default):
    if bound is None:
        return default
    if bound < 0:
        return max(bound + length, 0 if step > 0 else -1)
    return min(bound + 0, length if step > 0 else length - 1)


@inline
def _places(length, start, stop, step):
    by = 1 if step is None else step + 0
    first = _clamped(start, length, by, 0 if by > 0 else length - 1)
    return range(first, _clamped(stop, length, by, length if by > 0 else -1), by)


def _stepped(items, start, stop, step):
    return [items[index] for index in _places(len(items), start, stop, step)]


def _assign_slice(items, new, start, stop, step):
    places = _places(len(items), start, stop, step)
    if step is None or step == 1:
        first = _clamped(start, len(items), 1, 0)
        if len(new) != len(places):
            rest = items[first + len(places) :]
            while len(items) > first:
                del items[-1]
            items.extend(new)
            items.extend(rest)
            return
    assert len(new) == len(places), "a slice with a step is given another number of items"
    for index, item in zip(places, new):
        items[index] = item


def _delete_slice(items, start, stop, step):
    places = _places(len(items), start, stop, step)
    kept = 0
    for index in range(len(items)):
        if index not in places:
            items[kept] = items[index]
            kept += 1
    while len(items) > kept:
        del items[-1]


@inline
def _list_pop(items, index=-1):
    item = items[index]
    del items[index]
    return item


@inline
def _list_popleft(items):
    return items.pop(0)


@inline
def _list_appendleft(items, item):
    items.insert(0, item)


@inline
def _list_extendleft(items, new):
    for item in list(new):
        items.insert(0, item)


def _list_rotate(items, n=1):
    if items:
        cut = -n % len(items)
        items[:] = items[cut:] + items[:cut]


def _list_repeat(items, times):
    items[:] = items * times


def _list_count(items, wanted):
    total = 0
    for item in items:
        if item == wanted:
            total += 1
    return total


def _list_index(items, wanted, start=None, stop=None):
    for index in range(len(items)) if start is None and stop is None else _places(len(items), start, stop, None):
        if items[index] == wanted:
            return index
    assert False, "index() found no such item"


@inline
def _list_remove(items, wanted):
    del items[items.index(wanted)]


@inline
def _list_sort(items, *, key=None, reverse=False):
    if key is None:
        items.sort()
        if reverse:
            items.reverse()
    else:
        ordered = sorted(items, key=key, reverse=reverse)
        items.clear()
        items.extend(ordered)


@inline
def _set_remove(items, item):
    assert item in items, "remove() found no such item"
    items.discard(item)


def _set_pop(items):
    item = next(iter(items))
    items.discard(item)
    return item


def _set_union(first, *others):
    result = first.union()
    for other in others:
        result = result.union(other)
    return result


def _set_intersection(first, *others):
    result = first.union()
    for other in others:
        result = result.intersection(other)
    return result


def _set_difference_update(items, other):
    for item in frozenset(other):
        items.discard(item)


def _set_intersection_update(items, other):
    items.difference_update(items.difference(other))


def _set_symmetric_difference_update(items, other):
    result = items.symmetric_difference(other)
    items.clear()
    items.update(result)


@inline
def _set_issubset(items, other):
    return items <= (other if isinstance(other, (set, frozenset)) else set(other))


@inline
def _set_issuperset(items, other):
    return all(item in items for item in other)


@inline
def _set_isdisjoint(items, other):
    return not any(item in items for item in other)


@inline
def _dict_get(table, key, default=None):
    return table[key] if key in table else default


@inline
def _dict_setdefault(table, key, default=None):
    if key not in table:
        table[key] = default
    return table[key]


@inline
def _dict_pop(table, key, *default):
    if key not in table:
        return default[0]
    item = table[key]
    del table[key]
    return item


def _dict_popitem(table):
    key = list(table)[-1]
    return key, table.pop(key)


def _dict_copy(table):
    result = _emptied(table)
    for key, item in table.items():
        result[key] = item
    return result


def _store_pair(table, pair):
    key, item = pair
    table[key] = item


@inline
def _entries(other):
    return other.items() if _is_dictionary(other) else other


def _dict_update(table, other):
    for key, item in _entries(other):
        table[key] = item


def _counter_update(counts, other, sign=1):
    if _is_dictionary(other):
        for key, amount in other.items():
            counts[key] += sign * amount
    else:
        for key in other:
            counts[key] += sign


@inline
def _counter_subtract(counts, other):
    _counter_update(counts, other, -1)


@inline
def _counter_total(counts):
    return sum(counts.values())


def _counter_elements(counts):
    for key, amount in counts.items():
        for _ in range(amount):
            yield key


@inline
def _counter_most_common(counts, n=None):
    ordered = sorted(counts.items(), key=lambda entry: entry[1], reverse=True)
    return ordered if n is None else ordered[: max(n, 0)]


def _keep_positive(counts):
    for key in list(counts):
        if counts[key] <= 0:
            del counts[key]


@inline
def _counter_add_counts(counts, other):
    counts.update(other.copy())
    _keep_positive(counts)


@inline
def _counter_subtract_counts(counts, other):
    counts.subtract(other.copy())
    _keep_positive(counts)


@inline
def _counter_greater_counts(counts, other):
    for key, amount in other.copy().items():
        if amount > counts[key]:
            counts[key] = amount
    _keep_positive(counts)


@inline
def _counter_lesser_counts(counts, other):
    for key in list(counts):
        counts[key] = min(counts[key], other[key])
    _keep_positive(counts)


@inline
def _dict___getitem__(table, key):
    return table[key]


@inline
def _list___getitem__(items, index):
    return items[index]


def _same_counts(left, right):
    return all(left[key] == right[key] for key in left) and all(left[key] == right[key] for key in right)


