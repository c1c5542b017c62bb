"""Lay siege, and play out a push from every day."""


def push(soldiers, defenders, strength):
    if strength > soldiers:
        return NEVER
    rounds = 1
    defenders -= soldiers - strength
    while defenders > 0:
        soldiers -= defenders
        if soldiers <= 0:
            return NEVER
        defenders -= soldiers
        rounds += 1
    return rounds


NEVER = 10**9
n, s, wave = (int(input()) for _ in range(3))
best, waiting = NEVER, 0
for day in range(5000):
    best = min(best, day + push(n, waiting, s))
    if waiting >= n or s <= n - waiting:
        break
    s -= n - waiting
    waiting = wave
print(best if best < NEVER else -1)
