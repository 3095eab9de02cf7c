"""Solves the two-player games of programming contests: who wins, with which move, and why.

>>> import grundy
>>> grundy.solve("nim", [3, 4, 5]).value
2

`from grundy import *` gives only the names that a problem file uses.
"""

from . import _native
from ._errors import Error as Error
from ._errors import InputError as InputError
from ._errors import NoAnswer as NoAnswer
from ._errors import OutOfMemory as OutOfMemory
from ._errors import OutOfTime as OutOfTime
from ._game import Game as Game
from ._moves import DRAW, LOSS, WIN, again, divisors, factors, gain, is_prime, split
from ._problem import constants, outcome, score, value, winning_moves, wins
from ._readers import more, read, read_edges, read_list, read_tree, read_word
from ._reports import Check as Check
from ._reports import Counterexample as Counterexample
from ._reports import Counts as Counts
from ._reports import Discovery as Discovery
from ._reports import Move as Move
from ._reports import Period as Period
from ._reports import Report as Report
from ._reports import Submission as Submission
from ._reports import Verdict as Verdict
from ._requests import check as check
from ._requests import count as count
from ._requests import discover as discover
from ._requests import emit as emit
from ._requests import judge as judge
from ._requests import period as period
from ._requests import solve as solve
from ._requests import table as table
from ._script import run_main_at_exit as _run_main_at_exit
from ._tables import Plot as Plot
from ._tables import Sheet as Sheet
from ._tables import Table as Table

__version__: str = _native.VERSION

# `count`, `table` and the like would hide a problem file's own imports.
__all__ = [
    "DRAW",
    "LOSS",
    "WIN",
    "again",
    "constants",
    "divisors",
    "factors",
    "gain",
    "is_prime",
    "more",
    "outcome",
    "read",
    "read_edges",
    "read_list",
    "read_tree",
    "read_word",
    "score",
    "split",
    "value",
    "winning_moves",
    "wins",
]

_run_main_at_exit()
