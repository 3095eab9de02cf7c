"""Functions as games: compiled where they can be, called back elsewhere, and the same game either way."""

import importlib.util
import math
import operator
import random
import threading
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import combinations as pairs

import numpy
import pytest
from support import ROOT

import grundy
from grundy import Game, gain, split

K = 3


def load(path):
    specification = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


@cache
def steps():
    return range(1, K + 1)


def take(n):
    return [n - k for k in steps() if k <= n]


def brute_values(moves, to):
    @cache
    def value(n):
        sums = [move if isinstance(move, type(split())) else [move] for move in moves(n)]
        reached = {reduce(operator.xor, map(value, parts), 0) for parts in sums}
        return next(free for free in range(len(reached) + 1) if free not in reached)

    return [value(n) for n in range(to + 1)]


@pytest.mark.parametrize("seed", range(10))
def test_both_ways_agree_with_brute_force(seed):
    draw = random.Random(seed)
    takes, cut = draw.sample(range(1, 9), 3), draw.randrange(1, 5)

    def moves(n: "int", *, least=cut):
        yield from (n - k for k in takes if k <= n)
        for a, b in pairs(range(math.isqrt(n) + least), 2):
            if a + b + cut == n:
                yield grundy.split(a, b)

    assert Game(moves).why_called_back is None
    expected = brute_values(moves, 40)
    assert grundy.table(moves, 40).values == grundy.table(Game(moves, compile=False), 40).values == expected


@pytest.mark.parametrize(
    "file, position, options",
    [
        ("samples/unequal.py", 17, {"player": 2}),
        ("samples/bonus.py", 13, {}),
        ("samples/either_end.py", [3, 9, 1, 2], {}),
        ("samples/flip.py", "++++-+++", {}),
        ("gallery/skittles.py", [5, 4], {"misere": True}),
        ("gallery/no_repeat.py", 9, {}),
        ("gallery/roundabout.py", 3, {}),
        ("gallery/silver_dollar.py", [1, 4, 6], {}),
    ],
)
def test_every_kind_of_game_is_called_back_as_its_file_is_compiled(file, position, options):
    module = load(ROOT / file)
    others = {name: getattr(module, name, None) for name in ("valid", "start")}
    expected = grundy.solve(ROOT / file, position, all=True, **options)
    assert Game(module.moves, **others).why_called_back is None
    for compiles in (True, False):
        assert grundy.solve(Game(module.moves, **others, compile=compiles), position, all=True, **options) == expected


def test_all_of_python_works_on_the_thread_that_asked():
    class Halves:
        def __init__(self):
            self.threads = set()

        def __call__(self, n):
            self.threads.add(threading.get_ident())
            try:
                return numpy.arange(math.ceil(Fraction(n, 2)), n + 0 // n)
            except ZeroDivisionError:
                return None

    halves = Halves()
    assert grundy.table(halves, 30).values == brute_values(lambda n: range((n + 1) // 2, n), 30)
    assert halves.threads == {threading.get_ident()}
    assert grundy.table(partial(lambda k, n: range(max(n - k, 0), n), 2), 4).values == [0, 1, 2, 0, 1]


def test_a_kind_of_move_that_the_code_does_not_show_is_noticed():
    hidden = [gain]
    assert grundy.solve(lambda n: [hidden[0](n, n - 1)] if n else [], 4).score == 4 - 3 + 2 - 1


def test_what_overflows_when_compiled_is_called_back():
    def moves(n):
        return [n - 1] if n and 3**n % 4 == 1 else range(max(n - 2, 0), n)

    assert Game(moves).text
    assert grundy.table(moves, 60).values == brute_values(moves, 60)


def test_an_exception_arrives_with_its_traceback():
    def moves(n):
        return [n - 1 + 0 // (n - 3)] if n else []

    with pytest.raises(ZeroDivisionError) as raised:
        grundy.solve(moves, 9)
    assert raised.traceback[-1].name == "moves"
    for wrong, kind in ((0.5, TypeError), (2**70, OverflowError)):
        with pytest.raises(kind, match="a position"):
            grundy.solve(lambda n: [wrong], 1)


def test_a_function_means_what_it_would_do_now(tmp_path):
    path = tmp_path / "edited.py"
    path.write_text("STEP = 1\ndef moves(n):\n    return [n - STEP] if n >= STEP else []\n")
    module = load(path)
    module.STEP = 2
    path.write_text("STEP = 1\ndef moves(n):\n    return [n - STEP] if n > STEP else []\n")
    assert grundy.table(module.moves, 4).values == [0, 0, 1, 1, 0]
    first, second = (lambda n: range(n)), (lambda n: range(n)[-1:])
    assert (grundy.solve(first, 5).value, grundy.solve(second, 5).value) == (5, 1)


@pytest.mark.parametrize("compiles", [True, False])
def test_constants_are_set_and_swept(compiles):
    game = Game(take, compile=compiles)
    assert grundy.table(game, 6, set={"K": 5}).values == [0, 1, 2, 3, 4, 5, 0]
    sweep = grundy.table(game, 6, set={"K": range(1, 4)})
    assert sweep.to_numpy().tolist() == [[n % (k + 1) for n in range(7)] for k in (1, 2, 3)]
    assert take(9) == [8, 7, 6]
    with pytest.raises(grundy.InputError, match="`?Q`?"):
        grundy.table(game, 6, set={"Q": 5})


def test_a_formula_for_a_callback_is_a_conjecture_and_no_huge_position_is_tried():
    tried = []

    def moves(n):
        tried.append(n)
        return [n - k for k in (1, 2) if k <= n]

    game = Game(moves, compile=False)
    found = grundy.discover(game, timeout=60)
    assert (found.value, found.evidence) == ("value(n) = n % 3", "conjectured")
    assert grundy.period(game, 100).period == 3
    assert max(tried) < 10**7
