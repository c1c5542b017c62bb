"""MISMARS. The limits and bounds are those of its twin, Codeforces 6D."""

from __future__ import annotations

from functools import cache

from judging.problem import Draw
from judging.tokens import Tokens

URL = "https://www.codechef.com/problems/MISMARS"
TIME_LIMIT = 2
MEMORY_LIMIT = 64
MOST_ALIENS, MOST_DAMAGE, MOST_HEALTH = 10, 10, 15


def judge_bounds(case: Tokens) -> None:
    n, a = case.integer("n", 3, MOST_ALIENS), case.integer("a", 2, MOST_DAMAGE)
    case.integer("b", 1, a - 1)
    for i in range(1, n + 1):
        case.integer(f"health of alien {i}", 1, MOST_HEALTH)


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


def generate(draw: Draw, weakest: int = 1) -> str:
    n, a = draw(3, MOST_ALIENS), draw(2, MOST_DAMAGE)
    b = draw(1, a - 1)
    return f"{n} {a} {b}\n{' '.join(str(draw(weakest, MOST_HEALTH)) for _ in range(n))}\n"


def generate_large(draw: Draw) -> str:
    """Half of the rows have no weak alien, which is what slows a search down."""
    return generate(draw, weakest=draw(1, MOST_HEALTH) if draw(0, 1) else 1)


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
