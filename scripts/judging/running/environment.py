"""Keep the user's shell from changing a verdict."""

import os

# How the names start of the variables that change a runtime's behaviour. No judge sets them.
_SETTINGS = {
    "Python": ("PYTHON", "PYPY"),
    "the JVM": ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"),
    "Node": ("NODE_", "UV_THREADPOOL_SIZE"),
    "Go": ("GOGC", "GODEBUG", "GOMAXPROCS", "GOMEMLIMIT", "GOTRACEBACK"),
    "Mono": ("MONO_",),
    "Rust": ("RUST_MIN_STACK", "RUST_BACKTRACE", "RUST_LIB_BACKTRACE"),
    "sanitizers": ("ASAN_", "UBSAN_", "LSAN_", "MSAN_", "TSAN_"),
    "C libraries": ("GLIBC", "MALLOC_", "Malloc", "LD_PRELOAD", "DYLD_INSERT_", "_STDBUF_"),
    "colour": ("FORCE_COLOR", "CLICOLOR_FORCE"),
    "the locale": ("LC_", "LANGUAGE"),
}
# These stay: they say where an interpreter or its modules are.
_LOCATIONS = {
    *("PYTHON", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE"),
    *("PYTHONPLATLIBDIR", "NODE_PATH", "MONO_PATH", "MONO_GAC_PREFIX", "MONO_CFG_DIR"),
}


def clean_environment() -> None:
    """Of this process, and so of every program that it starts."""
    starts = tuple(start for group in _SETTINGS.values() for start in group)
    for name in os.environ.keys() - _LOCATIONS:
        if name.startswith(starts):
            del os.environ[name]
    os.environ["LANG"] = "C.UTF-8"  # Under a German locale, Java and C# would print 1.5 as 1,5.
