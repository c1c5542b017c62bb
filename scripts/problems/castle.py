"""Castle. The limits are Yandex's. There is one right answer, so there is no checker."""

from judging.problem import Draw
from judging.tokens import Tokens

URL = "https://contest.yandex.ru/contest/59539/problems/G/"
TIME_LIMIT = 1
MEMORY_LIMIT = 256
INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"
MOST = 5000


def judge_bounds(case: Tokens) -> None:
    for name in ("n", "s", "dpw"):
        case.integer(name, 1, MOST)


def generate(draw: Draw) -> str:
    return battle(draw, most_soldiers=25, most=100)


def generate_large(draw: Draw) -> str:
    return battle(draw, most_soldiers=MOST, most=MOST)


def battle(draw: Draw, most_soldiers: int, most: int) -> str:
    """Mostly a close battle: one defender more or less in the last shoot-out changes the answer."""
    close, soldiers = draw(0, 7), draw(1, most_soldiers)
    if not close:
        return f"{soldiers}\n{draw(1, most)}\n{draw(1, min(2 * soldiers, most))}\n"
    # A castle no stronger than the army falls at once, so most armies leave it room.
    soldiers = min(soldiers, most - 1) if close % 4 == 0 else soldiers * 2 // 3 + 2
    # The share of the army that the defenders may number for k rounds to clear them.
    part, whole = 0, 1
    for _ in range(draw(0, soldiers.bit_length() * 3 // 4)):
        part, whole = part + whole, part + 2 * whole
    # The closest battles of all are those of a multiple of a Fibonacci number.
    unit = (1, whole, part + whole)[draw(0, 2)]
    soldiers = soldiers // unit * unit or soldiers
    spared = soldiers * part // whole + draw(0, 1)
    # Work back from the push, whose cannons fell the castle and whose rifles spare that many.
    cannons = draw(1, min(soldiers, most - soldiers))
    wave = min(max(soldiers - cannons + spared, 1), most)
    daily = max(soldiers - wave, 0)
    siege = draw(0, (most - soldiers - cannons) // daily) if daily else 0
    return f"{soldiers}\n{soldiers + siege * daily + cannons}\n{wave}\n"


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
