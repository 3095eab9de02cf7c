"""Nothing that runs away holds the interpreter."""

import itertools
import signal
import subprocess
import sys
import threading

import pytest
from support import COMMAND, ROOT, script

import grundy

SPIN = "def moves(n):\n    while True: n = n * 5 % 1009\n    yield n\n"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")


@on_unix
@pytest.mark.parametrize("game", ["moves", "grundy.Game(moves, compile=False)"])
def test_ctrl_c_interrupts_and_the_next_request_works(tmp_path, game):
    text = f"""import os, signal, threading, grundy
signal.signal(signal.SIGINT, signal.default_int_handler)
{SPIN}
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    grundy.solve({game}, 1, timeout=None)
except KeyboardInterrupt:
    print(grundy.solve("nim", 7).value)
"""
    assert script(tmp_path, text).stdout == "7\n"


@on_unix
def test_ctrl_c_ends_the_command():
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130


def stubborn(n):
    try:
        while True:
            pass
    except Exception:
        return []


@pytest.mark.parametrize("moves", [stubborn, lambda n: itertools.repeat(0)])
def test_the_timeout_stops_a_callback(moves):
    with pytest.raises(grundy.OutOfTime) as raised:
        grundy.solve(grundy.Game(moves, compile=False), 1, timeout=0.2)
    assert "rule.py" not in str(raised.value)


def test_endless_moves_meet_the_memory_budget():
    with pytest.raises(MemoryError, match="budget"):
        grundy.solve(grundy.Game(lambda n: itertools.count(), compile=False), 1, memory=1)


def test_other_threads_run_meanwhile():
    turns, worker = (
        0,
        threading.Thread(target=pytest.raises, args=(grundy.OutOfTime, grundy.solve, SPIN, 1), kwargs={"timeout": 1}),
    )
    worker.start()
    while worker.is_alive():
        worker.join(0.001)
        turns += 1
    assert turns > 10


@pytest.mark.skipif(sys.platform != "linux", reason="it uses prctl")
def test_a_rule_is_interpreted_where_executable_memory_is_refused(tmp_path):
    # PR_SET_MDWE with PR_MDWE_REFUSE_EXEC_GAIN, from Linux 6.3.
    text = f"""import ctypes, grundy
if ctypes.CDLL(None).prctl(65, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0:
    answer = grundy.solve({str(ROOT / "gallery/skittles.py")!r}, 1000, explain=True)
    print(answer.value == grundy.solve("kayles", 1000).value, "interpreter" in " ".join(answer.explanation))
"""
    done = script(tmp_path, text)
    if (done.returncode, done.stdout) == (0, ""):
        pytest.skip("this kernel cannot refuse executable memory")
    assert done.stdout == "True True\n"
