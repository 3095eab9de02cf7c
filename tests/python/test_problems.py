"""Problem files: under CPython, and on the way to a submission."""

import json
import random
import shutil
import sys

import pytest
from support import ROOT, command, run, script

import grundy

SQUARES = ROOT / "samples/squares"
PROBLEMS = [*(ROOT / "samples/problems").glob("*.py"), *(ROOT / "tests/emit").glob("*.py"), ROOT / "samples/limits.py"]
HEAD = "from grundy import *\ndef moves(n):\n    return range(max(n - 2, 0), n)\n"


@pytest.mark.parametrize("language", ["python", "cpp"])
def test_a_problem_goes_from_its_rules_to_a_submission(tmp_path, language):
    problem, given, expected = (
        SQUARES / "problem.py",
        *((SQUARES / "tests" / name).read_text() for name in ("1.in", "1.out")),
    )
    assert grundy.judge(problem, given) == run(sys.executable, problem, input=given).stdout == expected

    source = tmp_path / ("main.py" if language == "python" else "main.cpp")
    source.write_text(str(grundy.emit(problem, language, timeout=200)), encoding="utf-8")
    program = [sys.executable, source]
    if language == "cpp":
        if not shutil.which("g++"):
            pytest.skip("there is no g++")
        program = [tmp_path / "main.exe"]
        run("g++", "-O1", "-std=c++17", source, "-o", *program, check=True)
    assert run(*program, input=given).stdout == expected
    drawn = command("gen", problem, "--size", "small").stdout
    assert run(*program, input=drawn).stdout == grundy.judge(problem, drawn)


def test_the_replay_of_a_fault_has_the_words_of_the_command():
    done = command("stress", "nim", "--json", "--", sys.executable, "-c", "print(1)")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "wrong")
    assert "print(1)" in json.loads(done.stdout)["reproduce"]


@pytest.mark.parametrize("problem", sorted(PROBLEMS), ids=lambda path: path.stem)
def test_a_problem_file_prints_under_cpython_what_judge_prints(problem):
    for seed in range(2):
        given = command("gen", problem, "--size", "small", "--seed", seed, "--cases", 3).stdout
        done = run(sys.executable, problem, input=given)
        assert (done.stdout, done.stderr, done.returncode) == (grundy.judge(problem, given), "", 0)


@pytest.mark.parametrize(
    "rest",
    [
        "def main():\n    print(winning_moves(read(1, 9)), outcome(3), value(5), wins(split(4, 4), misere=True))\n",
        "def main():\n    print(wins(read(1, 9)))\nmain()\n",
        "def moves(n, last=0):\n    return [(n - k, k) for k in (1, 2, 3) if last != k <= n]\n"
        "def main():\n    print([winning_moves(n) for n in range(read(1, 9))], wins(1, 1), wins(2, 2))\n",
        "def moves(*row):\n    return [row[1:], row[:-2]] if row else []\n"
        "def main():\n    print([wins(*range(n)) for n in range(read(1, 9))], wins(split()), wins((1, 2)))\n",
        "K = 1\nM = 2 * K\ndef moves(n):\n    return [n - M] * (n >= M)\n"
        "def main():\n    n = read(1, 9)\n    for k in (1, 2, 2, 4):\n        constants(K=k)\n        print(wins(n), M)\n",
        "def moves(n, *, player):\n    if n: yield gain(n - 3 * player, again(n - 1)); yield gain(2, n // 2); yield gain(-1)\n"
        "def main():\n    n = read(1, 9)\n    print(score(n), score(n, player=1), wins(n))\n",
        "def start(n):\n    return 'ab' * n, frozenset([n])\ndef moves(w, s):\n    if w: yield w[1:], s | {len(w)}\n"
        "    if len(w) == 3: yield DRAW\ndef main():\n    n = read(1, 9)\n    print(outcome(n), winning_moves(n))\n",
    ],
)
def test_every_question_is_answered_as_judge_answers_it(tmp_path, rest):
    text = (HEAD if "def moves" not in rest else "from grundy import *\n") + rest
    assert script(tmp_path, text, "7\n").stdout == grundy.judge(text, "7\n")


@pytest.mark.parametrize(
    "reading, given",
    [
        ("read(1, 9)", "10"),
        ("read(1, 9)", ""),
        ("read(1, 9)", "1 2"),
        ("[read(1, 9, total=9) for _ in 'ab']", "5 5"),
        ("read_list(2, 1, 9, distinct=True)", "5 5"),
        ("read_list(2, 1, 9, ascending=True)", "5 4"),
        ("read_word('ab', 2)", "ac"),
        ("read_tree(4)", "1 2 2 3 3 1"),
        ("read_edges(3, 2)", "1 2 2 1"),
        ("read_edges(3, 3, acyclic=True)", "1 2 2 3 3 1"),
        ("while more(until='0', most=1): read(1, 9)", "1 1 0"),
        ("assert read(1, 9) > 5", "5"),
    ],
)
def test_invalid_input_exits_with_2(tmp_path, reading, given):
    text = f"{HEAD}def main():\n    {reading}\n"
    assert script(tmp_path, text, given).returncode == 2
    with pytest.raises(grundy.InputError):
        grundy.judge(text, given)


def test_moves_can_print_and_fail_at_their_own_line(tmp_path):
    text = "from grundy import *\ndef moves(n):\n    print('at', n)\n    yield n - 1 // (n - 1)\ndef main():\n    wins(read(1, 9))\n"
    done = script(tmp_path, text, "2")
    assert done.returncode == 1 and "at 2" in done.stdout
    assert "line 4, in moves" in done.stderr and "ZeroDivisionError" in done.stderr


def test_a_script_that_makes_requests_is_not_run_as_a_problem(tmp_path):
    text = f"import grundy\n{HEAD}def main():\n    print(wins(read(1, 9)))\nprint(grundy.judge(main, '3'), end='')\n"
    assert script(tmp_path, text, "4").stdout == "False\n"


def test_the_arithmetic_of_rules_agrees_with_trial_division():
    draw = random.Random(1)
    for n in [*range(-2, 300), *(draw.randrange(2000, 10**5) for _ in range(50)), 41 * 41, 41 * 43]:
        expected = [divisor for divisor in range(1, n + 1) if n % divisor == 0]
        assert (grundy.divisors(n), grundy.is_prime(n)) == (expected, len(expected) == 2)
    assert grundy.factors((2**31 - 1) ** 2 * 2) == [2, 2**31 - 1, 2**31 - 1]
