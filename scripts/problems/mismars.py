"""MISMARS. The limits and the generator's bounds are those of its twin, Codeforces 6D."""

from __future__ import annotations

from functools import cache

from judging.problem import Draw
from judging.tokens import Tokens

URL = "https://www.codechef.com/problems/MISMARS"
TIME_LIMIT = 2
MEMORY_LIMIT = 64


def read_row(case: Tokens) -> tuple[int, int, list[int]]:
    n = case.integer("n", 3, 10**6)
    a, b = case.integer("a", 1, 10**9), case.integer("b", 1, 10**9)
    return a, b, [case.integer(f"health of alien {i}", 0, 10**9) for i in range(1, n + 1)]


def fire(tokens: Tokens, a: int, b: int, healths: list[int]) -> int:
    """Read a list of shots, reject it unless it is legal and lethal, and return its length."""
    n = len(healths)
    shots = tokens.integer("the number of shots", 0, 10**18)
    aimed = [0] * (n + 2)
    for shot in range(1, shots + 1):
        aimed[tokens.integer(f"the target of shot {shot}", 2, n - 1)] += 1
    tokens.end()
    for i, health in enumerate(healths, 1):
        left = health - a * aimed[i] - b * (aimed[i - 1] + aimed[i + 1])
        if left >= 0:
            tokens.reject(f"alien {i} survives with health {left}")
    return shots


def check(case: Tokens, output: Tokens, answer: Tokens) -> None:
    row = read_row(case)
    fewest, shots = fire(answer, *row), fire(output, *row)
    if shots > fewest:
        output.reject(f"{shots} shots, but {fewest} {'is' if fewest == 1 else 'are'} enough")
    if shots < fewest:
        answer.reject(f"it takes {fewest} shots, but the output kills every alien with {shots}")


def generate(draw: Draw) -> str:
    n, a = draw(3, 10), draw(2, 10)
    b = draw(1, a - 1)
    return f"{n} {a} {b}\n{' '.join(str(draw(1, 15)) for _ in range(n))}\n"


def brute_force(case: Tokens) -> str:
    """Try every number of shots at every target, and list the best plan in the setter's order."""
    a, b, healths = read_row(case)
    n = len(healths)
    most = max(healths) // min(a, b) + 1

    @cache
    def best(target: int, left: int, here: int) -> tuple[int, ...] | None:
        """The shots from `target` on, given its health and its left neighbour's."""
        if target == n:
            return () if max(left, here) < 0 else None
        plans = []
        for shots in range(left // b + 1, most + 1):
            rest = best(target + 1, max(here - a * shots, -1), max(healths[target] - b * shots, -1))
            if rest is not None:
                plans.append((shots, *rest))
        return min(plans, key=sum, default=None)

    remaining = dict(enumerate(best(2, healths[0], healths[1]) or (), 2))
    p, q = healths[0] // b + 1, healths[-1] // b + 1
    targets = [2] * p + [n - 1] * (q - p if n == 3 else q)
    for target, shots in remaining.items():
        targets += [target] * (shots - targets.count(target))
    return f"{len(targets)}\n{' '.join(map(str, targets))}\n"
