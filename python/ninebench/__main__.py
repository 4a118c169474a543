"""The `ninebench` command."""

import signal
import sys

from ninebench import _native


def main() -> int:
    # The command handles Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main([sys.executable, __file__], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
