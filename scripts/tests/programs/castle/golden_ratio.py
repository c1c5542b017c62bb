"""Know from the golden ratio which pushes win, and count the rounds of the first three."""

n, s, wave = (int(input()) for _ in range(3))
if s <= n:
    print(1)
    raise SystemExit
s -= n
day = 2
totals = []
while len(totals) < 3 and s > 0:
    spared = wave - (n - s)
    if s <= n and spared < n * 0.6180339887:
        soldiers, rounds = n, day
        while spared > 0:
            soldiers -= spared
            spared -= soldiers
            rounds += 1
        totals.append(rounds)
    if wave >= n:
        break
    s -= n - wave
    day += 1
print(min(totals, default=-1))
