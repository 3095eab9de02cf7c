"""Turn two neighbouring pluses into minuses."""

from collections.abc import Iterator


def moves(row: str) -> Iterator[str]:
    for i in range(len(row) - 1):
        if row[i : i + 2] == "++":
            yield row[:i] + "--" + row[i + 2 :]
