"""Make up cases: a generator writes the input, and an oracle the answer."""

import time
from contextlib import suppress
from functools import partial
from random import Random
from typing import Callable, NamedTuple, TypeVar

from ..checkers.jury import JuryProgram
from ..errors import JudgeError, explain
from ..problem import Draw
from ..rules import NamedFiles
from ..running.runner import Runner
from ..tokens import Tokens
from .shrink import Sample, record, shrink

Oracle = Callable[[Runner, bytes], bytes]
Fails = Callable[[bytes], bool]
T = TypeVar("T")

_SHRINK_SECONDS = 30
_SEARCH_SECONDS = 3


def evenly(random: Random, span: int) -> int:
    return random.randint(0, span)


def near_the_ends(random: Random, span: int) -> int:
    """Favour the ends of the range, and every order of magnitude away from them."""
    anywhere = random.randint(0, span)
    near = anywhere >> random.randint(0, span.bit_length())
    return random.choice([0, near, anywhere, anywhere, anywhere, span - near, span - near, span])


class HookGenerator(NamedTuple):
    name: str
    hook: Callable[[Draw], str]
    choose: Callable[[Random, int], int] = evenly

    def input(self, runner: Runner, seed: int) -> bytes:
        return self.sample(seed).text.encode()

    def reduce(self, runner: Runner, seeds: range, fails: Fails) -> tuple[int, str]:
        """The first seed fails. Try `fails` on simpler inputs. Returns a seed and what was done."""
        sample = self.sample(seeds[0])
        done = shrink(self._generate, sample, lambda text: fails(text.encode()), _SHRINK_SECONDS)
        return seeds[0], "shrunk" if done else f"shrunk as far as {_SHRINK_SECONDS} s allowed"

    def sample(self, seed: int) -> Sample:
        return record(self._generate, partial(self.choose, Random(seed)))

    def _generate(self, draw: Draw) -> str:
        return _call_hook(self.name, self.hook, draw)


class ProgramGenerator(NamedTuple):
    program: JuryProgram

    def input(self, runner: Runner, seed: int) -> bytes:
        data = self.program.output(runner, str(seed))
        if not data:
            raise JudgeError("the generator printed nothing: it must print the input")
        return data

    def reduce(self, runner: Runner, seeds: range, fails: Fails) -> tuple[int, str]:
        """Such an input cannot be shrunk, but a later seed may fail on a shorter one."""
        deadline = time.monotonic() + _SEARCH_SECONDS
        best, shortest, last = seeds[0], len(self.input(runner, seeds[0])), seeds[0]
        for seed in seeds[1:]:
            if time.monotonic() > deadline:
                break
            with suppress(JudgeError):  # An error on a later seed must not lose the failure.
                data = self.input(runner, seed)
                if len(data) < shortest and fails(data):
                    best, shortest = seed, len(data)
                last = seed
        if last == seeds[0]:
            return best, ""
        return best, f"the shortest failure of seeds {seeds[0]} to {last}"


def hook_oracle(brute_force: Callable[[Tokens], str]) -> Oracle:
    return lambda _, data: _call_hook("brute_force", brute_force, Tokens(data, "input")).encode()


def program_oracle(program: JuryProgram, files: NamedFiles) -> Oracle:
    """It may use the named files or the standard streams, since no judge will see it."""
    files = files._replace(replaces_stdin=False)
    return lambda runner, data: program.output(runner, data=data, files=files)


def _call_hook(name: str, hook: Callable[[T], str], argument: T) -> str:
    try:
        return hook(argument).removesuffix("\n") + "\n"
    except (Exception, SystemExit) as error:
        raise JudgeError(f"the {name} hook failed: {explain(error)}") from error
