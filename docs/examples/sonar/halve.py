"""Sonar: each ping halves the depths at which the wreck can lie."""

import sys

low, high = 1, int(input())
ping = 0
while True:
    echo = input()
    if echo == "DEEPER":
        low = ping + 1
    elif echo == "SHALLOWER":
        high = ping - 1
    print(f"between {low} and {high}", file=sys.stderr)
    ping = (low + high) // 2
    print(ping, flush=True)
