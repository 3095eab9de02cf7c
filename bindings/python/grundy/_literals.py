"""Values as the library reads them, and its JSON as values."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from ._moves import Split


def literal(value: Any, frozen: bool = False) -> str:
    """A constant as Python writes it, or if `frozen` an argument of a position."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool) or value is None:
        return repr(value)
    if isinstance(value, int):
        # `str` refuses more than 4,300 digits.
        return str(Decimal(int(value)))
    if isinstance(value, str):
        return repr(str(value))
    if not isinstance(value, (tuple, list, range, set, frozenset)):
        kinds = "integers, strings, None, and tuples, lists and sets of these"
        raise TypeError(f"expected {kinds}, but {value!r} is of the type {type(value).__name__}")
    items = ", ".join(literal(item, frozen) for item in value)
    if isinstance(value, (set, frozenset)):
        return f"{{{items}}}" if value else "frozenset()"
    if isinstance(value, list) and not frozen:
        return f"[{items}]"
    return f"({items},)" if len(value) == 1 else f"({items})"


def arguments(position: Any) -> tuple[Any, ...]:
    """The arguments of `moves` for a position that it yields."""
    return tuple(position) if isinstance(position, (tuple, list, range)) else (position,)


def sum_text(parts: Iterable[tuple[Any, ...]]) -> str:
    """The position whose components have these arguments."""
    return " + ".join(literal(part, frozen=True) for part in parts) or "nothing"


def position_text(position: Any) -> str:
    """A position as it is typed for the command."""
    if isinstance(position, str):
        return position
    if isinstance(position, Split):
        return sum_text(map(arguments, position))
    if hasattr(position, "tolist"):
        position = position.tolist()
    return "".join(f"{literal(item, frozen=True)}, " for item in arguments(position)) or "nothing"


def constant_texts(constants: Mapping[str, Any]) -> list[str]:
    """Constants as they are typed after `--set`. A range sweeps."""
    texts = []
    for name, value in constants.items():
        if isinstance(value, range) and (value.step != 1 or not value):
            raise ValueError(f"a sweep of {name} needs a range that is not empty and has the step 1")
        texts.append(f"{name}={value[0]}..{value[-1]}" if isinstance(value, range) else f"{name}={literal(value)}")
    return texts


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        # `int` refuses more than 4,300 digits, and this way round is slower.
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits)))
