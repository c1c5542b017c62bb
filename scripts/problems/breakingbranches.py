"""Breaking Branches. The limits are Kattis's, where known."""

from functools import cache
from itertools import count

from judging.problem import Draw
from judging.tokens import Tokens

URL = "https://open.kattis.com/problems/breakingbranches"
TIME_LIMIT = 1
LENGTH = (2, 10**9)


def judge_bounds(case: Tokens) -> None:
    case.integer("n", *LENGTH)


def read_length(case: Tokens) -> int:
    return case.integer("n", 1, 10**18)


def check(case: Tokens, output: Tokens, answer: Tokens) -> None:
    """Every game lasts n - 1 moves, so n alone names the winner, and any cut serves Alice."""
    n = read_length(case)
    winner = "Bob" if n % 2 else "Alice"
    for tokens in (answer, output):
        named = tokens.word("the winner", "Alice", "Bob")
        if named != winner:
            tokens.reject(f"{winner} wins a branch of length {n}, not {named}")
        if winner == "Alice":
            tokens.integer("Alice's cut", 1, n - 1)
        tokens.end()


def generate(draw: Draw) -> str:
    return f"{draw(2, 200)}\n"


def generate_large(draw: Draw) -> str:
    return f"{draw(*LENGTH)}\n"


@cache
def grundy(length: int) -> int:
    options = {grundy(cut) ^ grundy(length - cut) for cut in range(1, length)}
    return next(value for value in count() if value not in options)


def brute_force(case: Tokens) -> str:
    """Search the game: a cut wins if it leaves two pieces of equal Grundy value."""
    n = read_length(case)
    cuts = [cut for cut in range(1, n) if grundy(cut) == grundy(n - cut)]
    return f"Alice\n{cuts[0]}\n" if cuts else "Bob\n"
