"""Each function gives what the command gives."""

import json
import pickle
import sys
from importlib.metadata import version
from importlib.resources import files

import numpy
import pytest
from support import ROOT, command, run

import grundy

STONES = ROOT / "gallery/stones.py"


@pytest.mark.parametrize(
    "ask, words",
    [
        (lambda: grundy.solve("nim", [3, 4, 5], all=True, explain=True), "solve nim 3 4 5 --all --explain"),
        (lambda: grundy.solve("nim", numpy.ones(3, int), misere=True), "solve nim 1 1 1 --misere"),
        (lambda: grundy.solve("wythoff", [(3, 5), (4, 8)]), "solve wythoff 3 5 4 8"),
        (lambda: grundy.solve("wythoff", grundy.split((3, 5), (4, 8))), "solve wythoff 3 5 + 4 8"),
        (lambda: grundy.solve(ROOT / "samples/flip.py", "++-+++"), "solve samples/flip.py ++-+++"),
        (lambda: grundy.solve(ROOT / "samples/unequal.py", 9, player=2), "solve samples/unequal.py 9 --player 2"),
        (lambda: grundy.solve(STONES, 20, set={"S": (1, 2, 6)}), "solve gallery/stones.py 20 --set S=1,2,6"),
        (lambda: grundy.table("kayles", 20, misere=True), "table kayles --to 20 --misere"),
        (lambda: grundy.table("nim", 3, piles=3), "table nim --to 3 --piles 3"),
        (lambda: grundy.table("dawson", 500, summary=True), "table dawson --to 500 --summary"),
        (lambda: grundy.period("0.77"), "period 0.77"),
        (lambda: grundy.count("nim", 3, 9, from_=2, modulus=7), "count nim --piles 3 --from 2 --to 9 --mod 7"),
        (lambda: grundy.check("bash:2", "n%4==0"), "discover bash:2 --check n%4==0"),
    ],
)
def test_a_report_has_the_fields_of_the_json(ask, words):
    report, expected = ask(), json.loads(command(*words.split(), "--json").stdout)
    assert report.to_dict() == expected
    assert set(expected) <= {*dir(report), "rare"}
    assert all(getattr(report, name) == item for name, item in expected.items() if isinstance(item, (int, str)))


def test_fields_that_are_left_out_are_none_and_others_are_errors():
    verdict = grundy.solve("nim", 0)
    assert (verdict.score, verdict.moves, verdict.wins) == (None, [], False)
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    with pytest.raises(AttributeError):
        verdict.vlaue
    with pytest.raises(TypeError, match="wins"):
        bool(verdict)


def test_numbers_may_be_longer_than_python_prints():
    assert grundy.solve("nim", [10**9000, 1]).value == 10**9000 + 1


def test_tables_convert_to_numpy():
    assert numpy.asarray(grundy.table("nim", 3, piles=2)).tolist() == [[a ^ b for b in range(4)] for a in range(4)]
    assert grundy.table("euclid", 1).to_numpy().tolist() == [[-1, -1], [-1, 0]]
    sweep = grundy.table(ROOT / "samples/limits.py", 5, set={"K": range(1, 4)})
    assert sweep.to_numpy().tolist() == [[n % (k + 1) for n in range(6)] for k in (1, 2, 3)]
    assert sweep.tables[2].constants == {"K": 3}


def test_tables_and_plots_show_themselves(tmp_path):
    table = grundy.table("nim", 9999)
    assert "<td>399</td>" in table._repr_html_() and "400 of 10000" in table._repr_html_()
    assert table.plot()._repr_svg_().startswith("<svg")
    table.plot().save(tmp_path / "nim.png")
    assert (tmp_path / "nim.png").read_bytes().startswith(b"\x89PNG")
    assert table.to_csv() == command("table", "nim", "--to", "9999", "--csv").stdout
    words = grundy.table(lambda word: [word[1:]] if word else [], position="'<b>'")._repr_html_()
    assert "&lt;b&gt;" in words and "<b>" not in words


@pytest.mark.parametrize(
    "ask, kind, words",
    [
        (lambda: grundy.solve("nmi", 1), grundy.InputError, "hint: .*nim"),
        (lambda: grundy.solve("nim", [-1]), ValueError, "-1"),
        (lambda: grundy.solve("nim", [1.5]), TypeError, "float"),
        (lambda: grundy.solve(7, 1), TypeError, "a game is"),
        (lambda: grundy.solve("missing.py", 1), grundy.InputError, "cannot read missing.py"),
        (lambda: grundy.table("nim", -1), grundy.InputError, "`to`"),
        (lambda: grundy.table("kayles", 10**15), grundy.OutOfMemory, "`memory`"),
        (lambda: grundy.solve("cram", [9, 9], timeout=0.05), grundy.OutOfTime, "`timeout`"),
        (lambda: grundy.solve("nim", 1, timeout=float("nan")), grundy.InputError, "`timeout`"),
        (lambda: grundy.emit("nim", "cobol"), grundy.InputError, "cobol"),
        (lambda: grundy.table("nim", 2, piles=3).plot(), grundy.InputError, "one or two numbers"),
    ],
)
def test_errors_are_exceptions(ask, kind, words):
    with pytest.raises(kind, match=words):
        ask()


def test_an_error_in_a_rule_has_its_line():
    with pytest.raises(grundy.InputError) as raised:
        grundy.solve("def moves(n):\n    yield n / 2\n", 4)
    assert raised.value.line == 2


def test_the_command_comes_with_the_package():
    assert command("--version").stdout == f"grundy {version('grundy')}\n" == f"grundy {grundy.__version__}\n"
    assert command("solve", "nmi", "1").returncode == 2
    assert run(sys.executable, "-m", "grundy", "judge", "nim", input="1\n2\n7 7\n").stdout == "Second\n"
    assert (files("grundy") / "py.typed").is_file() and (files("grundy") / "_native.pyi").is_file()
