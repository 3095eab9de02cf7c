"""Answers, with the fields of the command's JSON as attributes."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Literal

Outcome = Literal["N", "P", "D"]
Evidence = Literal["proved", "conjectured"]


class Report:
    """A field that the JSON leaves out is `None`."""

    _inner: ClassVar[dict[str, type[Report]]] = {}

    def __init__(self, fields: dict[str, Any], text: str | None = None) -> None:
        self._fields, self._text = fields, text

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._fields

    def _declared(self) -> set[str]:
        return {name for kind in type(self).__mro__ for name in getattr(kind, "__annotations__", ()) if name[0] != "_"}

    # Hidden from type checkers, so that they catch a misspelled field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self.to_dict() and name not in self._declared():
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            value, kind = self.to_dict().get(name), self._inner.get(name)
            if kind is None or value is None:
                return value
            self.__dict__[name] = [kind(item) for item in value] if isinstance(value, list) else kind(value)
            return self.__dict__[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._declared()})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Report) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"

    def __str__(self) -> str:
        return repr(self) if self._text is None else self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


class Move(Report):
    """It replaces the component with this number, from 1, by those in `to`. `text` is the position after it."""

    component: int
    to: list[list[int]]
    text: str | None
    points: int | None
    again: bool | None
    ends: bool | None
    ending: Outcome | None
    edge: list[int] | None
    vertex: int | None
    cells: list[list[int]] | None


class Verdict(Report):
    """`outcome` is "N" if the player to move wins, "P" if that player loses, and "D" for a draw."""

    _inner = {"moves": Move, "resistance": Move}
    outcome: Outcome
    value: int | None
    score: int | None
    player: int | None
    evidence: Evidence
    checked_to: int | None
    moves: list[Move]
    capped: bool | None
    remoteness: int | None
    resistance: Move | None
    explanation: list[str] | None
    position: str | None
    """In the rows of a table."""

    @property
    def wins(self) -> bool:
        """Whether the player to move wins."""
        return self.outcome == "N"

    def __bool__(self) -> bool:
        raise TypeError("a verdict is neither true nor false; use its `wins`")


class Period(Report):
    """value(n + period) = value(n) + saltus for every n from `preperiod` on. `period` is None if none was found."""

    game: str
    preperiod: int | None
    period: int | None
    saltus: int | None
    evidence: Evidence | None
    checked_to: int | None
    theorem: str | None


class Counts(Report):
    losing: int
    winning: int
    drawn: int | None
    modulus: int | None
    evidence: Evidence
    checked_to: int | None


class Discovery(Report):
    """The formulas in words, and in `code` by language."""

    found: bool
    losing: str | None
    value: str | None
    score: str | None
    definitions: list[str]
    evidence: Evidence | None
    checked_to: int | None
    grounds: str
    notes: list[str]
    views: list[str]
    code: dict[str, str]
    explanation: list[str] | None


class Counterexample(Report):
    position: list[int]
    constants: dict[str, int]
    expected: int
    got: int


class Check(Report):
    _inner = {"counterexample": Counterexample}
    holds: bool
    subject: Literal["losing", "value"]
    summary: str
    evidence: Evidence | None
    checked_to: int | None
    counterexample: Counterexample | None


class Submission(Report):
    """A program, which is also what `str` gives."""

    text: str
    language: str
    formula: str | None
    evidence: Evidence
    checked_to: int | None
    remarks: list[str]

    def __str__(self) -> str:
        return self.text
