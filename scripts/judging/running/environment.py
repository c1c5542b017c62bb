"""Keep the user's shell from changing a verdict."""

import os
import re

# These change how a runtime behaves, and no judge sets them.
_SETTINGS = r"""(?x)
    PYTHON.+ | PYPY.+
  | _?JAVA_OPTIONS | JAVA_TOOL_OPTIONS | JDK_JAVA_OPTIONS
  | NODE_.+ | UV_THREADPOOL_SIZE
  | GO(GC|DEBUG|MAXPROCS|MEMLIMIT|TRACEBACK)
  | MONO_.+
  | RUST_(MIN_STACK|BACKTRACE|LIB_BACKTRACE)
  | (A|UB|L|M|T)SAN_OPTIONS | GLIBC_TUNABLES | GLIBCXX_.+ | MALLOC_.+ | Malloc.+
  | LD_PRELOAD | DYLD_INSERT_LIBRARIES | _STDBUF_.
  | FORCE_COLOR | CLICOLOR_FORCE
  | LC_.+ | LANGUAGE
"""
# Of those, these tell a runtime where its modules are.
_LOCATIONS = r"""(?x)
    PYTHON(PATH|HOME|USERBASE|NOUSERSITE|PLATLIBDIR) | NODE_PATH | MONO_(PATH|GAC_PREFIX|CFG_DIR)
"""


def clean_environment() -> None:
    """Of this process, and so of every program that it starts."""
    for name in filter(re.compile(_SETTINGS).fullmatch, list(os.environ)):
        if not re.fullmatch(_LOCATIONS, name):
            del os.environ[name]
    os.environ["LANG"] = "C.UTF-8"  # Under a German locale, Java and C# would print 1.5 as 1,5.
