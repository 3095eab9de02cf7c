"""The `grundy` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handlers would never run while the command does, and the programs that it starts inherit the rest.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.run_command(["grundy", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
