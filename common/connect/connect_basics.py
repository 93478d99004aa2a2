"""What every part of parlor_connect.py uses."""
from typing import Any, Dict

Json = Dict[str, Any]

RETRY_SECONDS = 0.5
MAX_ANSWER_BYTES = 4096
MAX_DETAIL_CHARACTERS = 300


class Failure(Exception):
    """Ends the run with a sentence. `code` is the gateway's or the server's, if it gave one."""

    def __init__(self, sentence: str, code: str = "") -> None:
        super().__init__(sentence)
        self.code = code


def plain(text: str, most: int = MAX_DETAIL_CHARACTERS) -> str:
    """Others' text with nothing in it that steers a terminal."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return text if len(text) <= most else text[:most - 3] + "..."
