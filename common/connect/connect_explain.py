"""What happened to a bot, in the words of `parlor-arena check`."""
import re
import signal
from typing import Dict, List, Optional

from connect_basics import MAX_ANSWER_BYTES, Json, plain

SILENCE_THINKING = ("the program was still busy. It is too slow, asleep, or in a loop that never "
                    "ends.")
SILENCE_UNFLUSHED = ("the program printed its move but did not flush it. Use print(move, "
                     "flush=True) in Python, or fflush(stdout) in C.")
SILENCE_NO_NEWLINE = "the program wrote its move but no newline after it."
SILENCE_NO_ANSWER = ("the program read the question and waited for more. Read one line at a time; "
                     "for each, print one move and flush it.")
UNASKED_ANSWERS = ("The program answers more often than it is asked, so its moves are played on "
                   "later turns than they were meant for. Print exactly one line for each line "
                   "that it reads.")


def explain_exit(status: Optional[int], turn: int, log: str) -> str:
    if status is None:
        return f"The program closed its stdout before it answered turn {turn}."
    ending = (f"exited with status {status}" if status >= 0 else
              f"was killed by signal {-status} ({signal.strsignal(-status)})")
    why = f"The program {ending} before it answered turn {turn}."
    if status == 0:
        why += " It must keep answering, line by line, until its input ends."
    # Node and Java print the error first and the stack after it.
    lines = [line for line in log.splitlines() if line.strip()]
    lines = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)] or lines
    return why + (f" It said: {plain(lines[-1].strip(), 130)}" if lines else "")


def explain_illegal(answer: str, question: Json, answers_unasked: bool) -> str:
    if len(answer) >= MAX_ANSWER_BYTES:
        return (f"The program flooded stdout on turn {question['turn']}: {MAX_ANSWER_BYTES} bytes "
                "with no end of line. Print only the move there, and anything else to stderr.")
    why = (f'The answer to turn {question["turn"]} was "{plain(answer, 40)}", but the legal moves '
           f'were: {plain(", ".join(question["legal"]), 110)}.')
    if answer and answer[0] in "\"'{[":
        return why + " Print the bare move, with no quotes or JSON around it."
    if question["turn"] == 1 or not answer or len(answer) > 40 or set(answer) & set(" :="):
        return why + " Every line on stdout counts as a move: print anything else to stderr."
    return why + " It answers more often than it is asked." * answers_unasked


def explain_ending(field: Optional[Json], seat: int, score: float, fewer_is_better: bool) -> str:
    """`field` is the view of sheep in which the seat was caught, or else the last one."""
    if not field:
        ending = "It played to the end"
    elif field["sheep"][seat]["caught"]:
        ending = f"It was caught on tick {field['played']} of {field['ticks']}"
    else:
        ending = f"It played to the end, survived tick {field['played']} of {field['ticks']}"
    return f"{ending}, and scored {score:g}{' (fewer is better)' * fewer_is_better}."


def explain_errors(told: Dict[str, List[str]]) -> List[str]:
    """`told` has the texts of each kind that a course brain told after its moves."""
    lost, harmless, sentences = told.get("lost"), told.get("harmless"), []
    if lost:
        sentences.append(f"{len(lost)} move{' was' if len(lost) == 1 else 's were'} lost to "
                         f"errors, and the sheep stood still. The first: {plain(lost[0])}")
    if harmless:
        sentences.append(f"{len(harmless)} error{'s' * (len(harmless) > 1)} came when no grass was "
                         "left within reach, which is not counted. The first: "
                         + plain(harmless[0]))
    return sentences + [f"Warning: {plain(text)}" for text in told.get("warning", [])[:1]]
