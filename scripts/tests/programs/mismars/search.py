"""Go from left to right, and try every useful number of shots. Lists them in descending order."""

from functools import cache

n, a, b = map(int, input().split())
health = [int(word) for word in input().split()]


@cache
def best(i, left, here):
    if i == n - 1:
        return [] if left < 0 and here < 0 else [0] * 999
    plans = []
    for shots in range(max(left // b + 1, 0), 17):
        rest = best(i + 1, max(here - a * shots, -1), max(health[i + 1] - b * shots, -1))
        plans.append(rest + [i + 1] * shots)
    return min(plans, key=len)


plan = best(1, health[0], health[1])
print(len(plan))
print(*plan)
