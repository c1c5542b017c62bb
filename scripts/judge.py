#!/usr/bin/env python3
"""A local judge: test, run and stress the solutions, or any other program."""

import gc
import os
import sys
from typing import Callable, NoReturn


def give_up(message: str, shown: Callable[[str], str] = str) -> NoReturn:
    """Exit with the code of a judge error, even if printing fails. Python's own 1 means WA."""
    try:
        print(shown(f"{os.path.basename(sys.argv[0])}: {message}"), file=sys.stderr, flush=True)
        sys.stdout.flush()
    finally:
        os._exit(3 if sys.argv[1:2] == ["check"] else 2)


gc.disable()  # Loading makes no garbage. `main` turns collection on again.
try:
    from judging.commands.main import main
    from judging.errors import explain
    from judging.terminal import fitted
except KeyboardInterrupt:
    sys.exit(130)
except Exception as error:
    give_up(f"cannot start: {error!r}; it needs Python 3.9 and the folder judging/ beside it")

if __name__ == "__main__":
    try:
        os._exit(main())  # Python's own shutdown would add a fifth to a short run.
    except Exception as error:
        give_up(explain(error), fitted)
