#!/usr/bin/env python3
"""Starts Lifeglow. This file keeps to syntax that any Python can read, to tell an old one what is wrong."""

import sys

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.stderr.write("Lifeglow needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".\n")
        sys.stderr.write("Get a newer one from https://www.python.org/downloads/ and start it again.\n")
        status = 1
    else:
        from game.launch.bootstrap import start

        status = start(sys.argv[1:])

    # After a double click, Windows closes the console as the program ends, message and all.
    if status in (1, 2) and sys.platform == "win32" and sys.stdin and sys.stdin.isatty() and not sys.argv[1:]:
        sys.stderr.write("Press Enter to close this window.\n")
        sys.stdin.readline()
    sys.exit(status)
