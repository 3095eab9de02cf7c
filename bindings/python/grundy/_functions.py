"""What a Python function refers to."""

from __future__ import annotations

import dis
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any


def codes(code: CodeType) -> Iterator[CodeType]:
    """`code`, and all the code that is defined within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def global_names(code: CodeType) -> list[str]:
    steps = (step for inner in codes(code) for step in dis.get_instructions(inner))
    return list(dict.fromkeys(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")))


def references(function: FunctionType) -> dict[str, Any]:
    """The value of each global and enclosing variable that `function` reads."""
    scope = function.__globals__
    found = {name: scope[name] for name in global_names(function.__code__) if name in scope}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        # The variable may have no value yet.
        with suppress(ValueError):
            found[name] = cell.cell_contents
    return found


def is_cached(value: Any) -> bool:
    """Whether it is a function under `functools.cache` or `lru_cache`."""
    return type(value).__name__ == "_lru_cache_wrapper"


def clear_caches(values: list[Any]) -> None:
    for cached in filter(is_cached, values):
        cached.cache_clear()


def plain(value: Any) -> FunctionType | None:
    """The function behind a cache, a method, a `partial` or an object that can be called."""
    if isinstance(value, FunctionType):
        return value
    if isinstance(value, (MethodType, partial)):
        return plain(value.func if isinstance(value, partial) else value.__func__)
    inner = value.__wrapped__ if is_cached(value) else type(value).__call__
    return inner if isinstance(inner, FunctionType) else None


def reachable(entries: Iterable[Any]) -> list[FunctionType]:
    """`entries`, and the functions of their own modules that they refer to, in turn."""
    found = list(dict.fromkeys(filter(None, map(plain, entries))))
    for function in found:
        for inner in map(plain, references(function).values()):
            if inner and inner.__globals__ is function.__globals__ and inner not in found:
                found.append(inner)
    return found


def names_from_grundy(functions: Iterable[FunctionType]) -> set[str]:
    """Which of the names of a problem file these functions use, under whatever name of their own."""
    import grundy

    names = {id(getattr(grundy, name)): name for name in grundy.__all__}
    used = set()
    for function in functions:
        for value in references(function).values():
            if value is grundy:
                used |= {name for code in codes(function.__code__) for name in code.co_names if name in grundy.__all__}
            elif id(value) in names:
                used.add(names[id(value)])
    return used
