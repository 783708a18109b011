"""The entry point. It imports nothing slow until it is ready for a Ctrl-C."""

import gc
import sys

from midship_cli.system import interrupts, memory_cap


def run() -> None:
    try:
        interrupts.listen()
        memory_cap.prepare()
        from midship_cli import main

        try:
            main.run()
        finally:
            interrupts.ignore()
            gc.freeze()  # Or Python searches all of Numba for garbage on its way out.
    except (KeyboardInterrupt, Exception):
        # A library that is interrupted while it loads may report that as any kind of error.
        if interrupts.happened():
            sys.exit(interrupts.STATUS)
        raise


if __name__ == "__main__":
    run()
