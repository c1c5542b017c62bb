"""Castle. The limits are Yandex's. There is one right answer, so there is no checker."""

from judging.problem import Draw
from judging.tokens import Tokens

URL = "https://contest.yandex.ru/contest/59539/problems/G/"
TIME_LIMIT = 1
MEMORY_LIMIT = 256


def generate(draw: Draw) -> str:
    soldiers = draw(1, 25)
    # Waves of twice the army or more all play alike.
    return f"{soldiers}\n{draw(1, 6 * soldiers)}\n{draw(1, 2 * soldiers)}\n"


def brute_force(case: Tokens) -> str:
    """Try every split of fire, round by round."""
    army, castle, wave = (case.integer(name, 0, 10**18) for name in ("n", "s", "dpw"))
    states = {(army, 0, castle)}
    seen = set(states)
    rounds = 0
    while states:
        rounds += 1
        following = set()
        for soldiers, defenders, strength in states:
            for cannons in range(soldiers + 1):
                standing = max(strength - cannons, 0)
                spared = max(defenders - (soldiers - cannons), 0)
                if standing == spared == 0:
                    return f"{rounds}\n"
                if spared < soldiers:
                    following.add((soldiers - spared, spared + (wave if standing else 0), standing))
        states = following - seen
        seen |= states
    return "-1\n"
