"""Calls the `main` of a problem file that is run as a script and does not do so itself."""

from __future__ import annotations

import atexit
import os
import sys

from . import _game, _readers
from ._errors import InputError
from ._functions import names_from_grundy, reachable

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def run_main_at_exit() -> None:
    # A notebook and a prompt have no file.
    if hasattr(sys.modules.get("__main__"), "__file__") and not sys.flags.interactive:
        atexit.register(_run_main, os.getpid())


def _run_main(process: int) -> None:
    main = getattr(sys.modules["__main__"], "main", None)
    has_failed = hasattr(sys, "last_value")
    is_used = _readers.current is not None or _game.has_made_requests
    if has_failed or is_used or process != os.getpid() or not callable(main):
        return
    if not names_from_grundy(reachable([main])) & _readers.READERS:
        return
    try:
        main()
        rest = _readers.words()
        if not rest.stream.isatty() and rest.peek(1):
            rest.require(False, f"the input goes on with {rest.take('a word')[:40]!r}")
        return
    except SystemExit as ending:
        code = ending.code if isinstance(ending.code, int) else _FAILED if ending.code else 0
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        is_bad_input = isinstance(error, (InputError, AssertionError))
        code = _BAD_INPUT if is_bad_input else _INTERRUPTED if isinstance(error, KeyboardInterrupt) else _FAILED
    # The exit code has been settled by now, and this is the one way to change it.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)
