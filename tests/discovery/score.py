"""Runs discovery on each rule in rules/ and grades the emitted Python far beyond any table.

Usage: python3 tests/discovery/score.py GRUNDY [RULE...]
"""

import resource
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from solutions import SOLUTIONS

RULES = Path(__file__).parent / "rules"
# Only a rule's `valid` runs here, and none of them calls a helper.
sys.modules["grundy"] = SimpleNamespace(split=None, divisors=None, factors=None)


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(grundy, name, solution):
    """`cracked`, `silent` or `wrong`. A rule whose value is known is only cracked if that is found too."""
    path = RULES / f"{name}.py"
    sweep = [word for constant in solution.sweep for word in ("--set", constant)]
    run = subprocess.run([grundy, "discover", path, *sweep, "--emit", "python"], capture_output=True, text=True)
    if run.returncode == 3:
        return "silent"
    if run.returncode != 0:
        sys.exit(run.stderr)
    guess = {}
    exec(run.stdout, guess)
    valid = runpy.run_path(path).get("valid", lambda *_: True)
    for constants in solution.trials:
        guess.update(constants)
        for position in (position for position in solution.probes if valid(*position)):
            value = solution.value and solution.value(*position, **constants)
            losing = value == 0 if solution.value else solution.losing(*position, **constants)
            if guess["losing"](*position) != losing:
                return "wrong"
            if solution.value and "value" in guess and guess["value"](*position) != value:
                return "wrong"
    return "silent" if solution.value and "value" not in guess else "cracked"


def main():
    grundy, *names = sys.argv[1:]
    grades = []
    for name in names or SOLUTIONS:
        before = cpu_seconds()
        grades.append(grade(grundy, name, SOLUTIONS[name]))
        print(f"{name:20} {grades[-1]:8} {cpu_seconds() - before:5.1f} s of CPU", flush=True)
    print(f"cracked {grades.count('cracked')} of {len(grades)}, wrong {grades.count('wrong')}")
    sys.exit("wrong" in grades or 4 * grades.count("cracked") < 3 * len(grades))


main()
