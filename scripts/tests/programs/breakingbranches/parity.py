"""Cut the branch in the middle."""

n = int(input())
print("Alice" if n % 2 == 0 else "Bob")
if n % 2 == 0:
    print(n // 2)
