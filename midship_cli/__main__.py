"""The entry point. It imports nothing slow until it is ready for a Ctrl-C."""

import sys

from midship_cli import interrupts


def run() -> None:
    try:
        interrupts.listen()
        from midship_cli import main

        try:
            main.run()
        finally:
            interrupts.ignore()
    except (KeyboardInterrupt, Exception):
        # A library that is interrupted while it loads may report that as any kind of error.
        if not interrupts.happened():
            raise
        sys.exit(interrupts.STATUS)


if __name__ == "__main__":
    run()
