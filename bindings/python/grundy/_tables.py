"""Tables and their plots, which show themselves in a notebook."""

from __future__ import annotations

import os
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import InputError
from ._literals import parsed
from ._reports import Evidence, Report, Verdict

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import DTypeLike, NDArray

# How much of a table a notebook shows.
_MOST_ROWS, _MOST_COLUMNS, _MOST_LINES = 40, 40, 200
_FOLD = 10
_LOSING = ' style="background: rgba(213, 94, 0, 0.3); font-weight: bold"'


class Sheet(Report):
    """`values` is a list for one number, and a list of rows for two. A position with no value has None."""

    game: str
    convention: Literal["normal", "misere"]
    evidence: Evidence
    checked_to: int | None
    constants: dict[str, int] | None
    player: int | None
    values: list[Any]
    scores: list[Any] | None
    outcomes: list[Any] | None
    losing: Any
    """The losing positions, or in a summary their number."""
    drawn: Any
    genus: list[str | None] | None
    tame: list[bool | None] | None
    wild: list[bool | None] | None
    winning: int | None
    last: int | None
    max: int | None
    max_at: Any
    histogram: list[int] | None

    def to_numpy(self) -> NDArray[int64]:
        """The scores, or else the values, or else the losing positions. A position that has none is -1 among values,
        and masked among scores."""
        import numpy

        fields = self.to_dict()
        if "tables" in fields:
            sheets = [Sheet(sheet).to_numpy() for sheet in fields["tables"]]
            stacked: NDArray[int64] = numpy.ma.stack(sheets) if any(map(numpy.ma.isMA, sheets)) else numpy.stack(sheets)
            return stacked
        name = next((name for name in ("scores", "values", "losing") if isinstance(fields.get(name), list)), None)
        if name is None:
            raise InputError("only a table of values, scores or losing positions converts to an array")
        try:
            return numpy.array(fields[name], dtype=numpy.int64)
        except TypeError:
            entries = numpy.array(fields[name], dtype=object)
            missing = numpy.frompyfunc(lambda entry: entry is None, 1, 1)(entries).astype(bool)
            filled = numpy.where(missing, -1, entries).astype(numpy.int64)
            return numpy.ma.MaskedArray(filled, missing) if name == "scores" else filled

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        array = self.to_numpy()
        if numpy.ma.isMA(array):
            raise InputError("some positions of this table have no score", "`to_numpy()` gives a masked array")
        return array if dtype is None else array.astype(dtype)


class Table(Sheet):
    """A sweep has `tables`, a graph `vertices`, and what play can reach from a position `positions`."""

    _inner = {"tables": Sheet, "positions": Verdict, "vertices": Report}
    tables: list[Sheet] | None
    vertices: list[Any] | None
    positions: list[Verdict] | None

    def __init__(self, tables: _native.Tables) -> None:
        self._tables = tables

    @cached_property
    def _parsed(self) -> dict[str, Any]:
        fields: dict[str, Any] = parsed(self._tables.json())
        return fields

    def to_dict(self) -> dict[str, Any]:
        return self._parsed

    def to_csv(self) -> str:
        """Comma-separated values under a header, one position a line."""
        return self._tables.csv()

    def plot(self) -> Plot:
        """A picture of a table of one or two numbers."""
        return Plot(self._tables)

    def __str__(self) -> str:
        return self._tables.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Table of {self._tables.size()} positions>"

    def _repr_html_(self) -> str:
        fields = self.to_dict()
        entries = fields.get("scores") or fields.get("values")
        if not entries or "vertices" in fields:
            lines = str(self).split("\n", _MOST_LINES)
            return "<pre>{}</pre>".format(escape("\n".join(lines[:_MOST_LINES] + ["..."] * (len(lines) > _MOST_LINES))))
        outcomes = fields.get("outcomes") or entries
        is_grid = isinstance(entries[0], list)
        step, width = (1, min(len(entries[0]), _MOST_COLUMNS)) if is_grid else (_FOLD, _FOLD)
        html, shown = ["<tr><th></th>" + "".join(f"<th>{column}</th>" for column in range(width)) + "</tr>"], 0
        for first in range(0, len(entries), step)[:_MOST_ROWS]:
            row, results = (
                rows[first][:width] if is_grid else rows[first : first + width] for rows in (entries, outcomes)
            )
            html.append(f"<tr><th>{first}</th>{''.join(map(_cell, row, results))}</tr>")
            shown += len(row)
        what = "Scores" if "scores" in fields else "Misère values" if self.convention == "misere" else "Grundy values"
        part = f": {shown} of {self._tables.size()}" if shown < self._tables.size() else ""
        return f"<table><caption>{what} of {escape(self.game)}{part}</caption>{''.join(html)}</table>"


def _cell(entry: int | None, result: int | str | None) -> str:
    shown = entry if entry is not None else result or ""
    return f"<td{_LOSING if result in (0, 'P') else ''}>{shown}</td>"


class Plot:
    def __init__(self, tables: _native.Tables) -> None:
        self._tables = tables
        self.svg: str = tables.svg()

    @property
    def png(self) -> bytes:
        return self._tables.png()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file whose name ends in .svg or .png."""
        ending = os.path.splitext(path)[1].lower()
        if ending not in (".svg", ".png"):
            raise InputError("the name of a plot must end in .svg or .png")
        _native.write_whole(path, self.svg.encode() if ending == ".svg" else self.png)

    def _repr_svg_(self) -> str:
        return self.svg
