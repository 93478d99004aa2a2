"""A bot to start from. Try it with: parlor-arena check rps starter.py"""
from __future__ import annotations

import json
import random
import sys
from typing import Any

BEATS = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def choose(question: dict[str, Any]) -> str:
    """Returns one of question["legal"]. Put your own ideas here."""
    view = question["view"]
    if question["game"] == "rps" and view["last"]:
        # Guess that the opponent plays the same again.
        return BEATS[view["last"]["theirs"]]
    if question["game"] == "reverse":
        # Bring the largest misplaced number to the front, and from there to its place.
        numbers = view["list"]
        largest = max(number for place, number in enumerate(numbers, 1) if number != place)
        return str(largest if numbers[0] == largest else numbers.index(largest) + 1)
    return str(random.choice(question["legal"]))


# One line of JSON comes whenever it is our move, until the match ends.
for line in sys.stdin:
    question = json.loads(line)
    if question["turn"] == 1:
        random.seed(question["seed"])  # so that a match can be played again just as it was
        print("Playing", question["game"], file=sys.stderr)  # stderr is our log
    # Only the move goes to stdout. Without the flush it would wait in a buffer.
    print(choose(question), flush=True)
