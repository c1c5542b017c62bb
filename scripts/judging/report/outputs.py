"""Save a text that is too long to show."""

import re

from ..errors import JudgeError, writing_in
from ..text import short_path, visible
from ..workspace import cache_directory, new_folder, remove_unused


def saved_copy(name: str, suffix: str, data: bytes) -> str:
    """Returns its path, or why it could not be saved, ready to print."""
    failures, stem = cache_directory("failures"), "-".join(re.findall(r"\w+", name))[-50:]
    try:
        with writing_in(short_path(failures)):
            remove_unused(failures)
            path = new_folder(failures, "") / f"{stem}.{suffix}"
            path.write_bytes(data)
    except JudgeError as error:
        return visible(f"(not saved: {error})")
    return visible(short_path(path))
