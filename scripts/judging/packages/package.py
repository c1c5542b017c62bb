"""What the judge takes from a package of any format."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..building.languages import language_of
from ..cases.find import CaseError, CaseFiles, Found, Listing
from ..cases.folder import Store, read_file
from ..errors import JudgeError
from ..rules import Rules
from ..skipped import Skipped

ANY_LANGUAGE = "default"


class Package(NamedTuple):
    format: str = ""  # Empty for cases that are in no package.
    root: str = ""
    cases: Sequence[CaseFiles] = ()
    rules: Rules = Rules()
    skipped: Sequence[Skipped] = ()  # Its features that we do not apply.
    # Folders in it whose files may look like cases, but are not to be reported as skipped.
    known_folders: tuple[str, ...] = ()
    # The file that its judge builds with a submission, by the language's name or ANY_LANGUAGE.
    graders: Mapping[str, str] = {}
    constants: Collection[bytes] = ()  # As in {{name}}. Its judge replaces them in its own sources.
    missing: CaseError | None = None  # The first of the tests that it counts, but does not hold.
    error: str = ""  # Why it cannot be read.

    @property
    def validator_arguments(self) -> tuple[str, ...]:
        """For a case that is not the jury's: those of the package's first."""
        return self.cases[0].validator_arguments if self.cases else ()

    def admit(self, source: str | None) -> list[Skipped]:
        """Refuse a source that we cannot judge as its judge would. Returns what is not applied."""
        if self.error:
            raise JudgeError(self.error)
        language = language_of(source or "")
        grader = self.graders.get(language.name if language else "")
        grader = grader or self.graders.get(ANY_LANGUAGE)
        if grader:
            cause = "its judge builds this with the submission, and we run no graders"
            raise JudgeError(f"{os.path.join(self.root, grader)}: {cause}")
        if self.constants and source and os.path.abspath(source).startswith(self.root + os.sep):
            for constant in filter(read_file(source).__contains__, self.constants):
                raise JudgeError(f"{source}: constants: cannot replace {constant.decode()} in it")
        # A command or an executable may be in any language, and may have its grader built in.
        unapplied = [] if language else dict.fromkeys(self.graders.values())
        why = "we run no graders"
        return [*self.skipped, *(Skipped(os.path.join(self.root, path), why) for path in unapplied)]


def cases_in(store: Store, every_link: bool = False) -> Found:
    """A package with a folder that cannot be read is refused."""
    found = Listing(store, every_link).cases()
    for error in found.errors:
        raise JudgeError(error.why)
    return found


def task_file(store: Store) -> str:
    """The file that describes a CMS task, or else empty. An old task has it beside its folder."""
    if store.has("task.yaml"):
        return "task.yaml"
    old = f"../{os.path.basename(os.path.abspath(store.root))}.yaml"
    keys = rb"\b(time_limit|timeout|memory_limit|memlimit|n_input|nome_breve|infile)\b"
    return old if store.has(old) and re.search(keys, store.read(old).replace(b"\0", b"")) else ""


def positive(text: str) -> float:
    """Raises ValueError, so that the caller can name the file and the key."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf or "_" in text:
        raise ValueError(f"expected a positive number, found '{text}'")
    return number
