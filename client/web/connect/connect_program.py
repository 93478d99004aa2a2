"""Starts the bot, speaks to it, and finds out what went wrong with it."""
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
import types
from typing import IO, Any, List, Optional, Union

from connect_basics import MAX_ANSWER_BYTES, RETRY_SECONDS, Failure, Json, plain

PROBE_SECONDS = 0.5  # for each step of finding out why no answer came
AS_COURSE_BRAIN = "--as-course-brain"

# The gateway fills this in with the module that also runs course brains in competitions.
COURSE_BRAIN_SOURCE = ""


def course_module() -> Any:
    module = sys.modules["course_brain"] = types.ModuleType("course_brain")
    module.__file__ = "course_brain.py"
    exec(compile(COURSE_BRAIN_SOURCE, module.__file__, "exec"), module.__dict__)
    return module


def compile_c(path: str, folder: str) -> str:
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        raise Failure(f"There is no C compiler here for {path}. Give the compiled program.")
    program = os.path.join(folder, "bot.exe")
    if subprocess.run([compiler, "-O2", "-o", program, path, "-lm"]).returncode != 0:
        raise Failure(f"{path} does not compile.")
    return program


def find_command(bot: str, scratch: str) -> Union[str, List[str]]:
    """What starts the bot: a list of arguments, or a line for the shell."""
    if bot.startswith("exec:"):
        return bot[len("exec:"):]
    course, path, chosen = course_module(), bot, []
    if not os.path.exists(bot) and ".py:" in bot.lower():
        path, class_name = bot.rsplit(":", 1)
        chosen = [class_name]
    if os.path.isdir(path):
        runner = os.path.join(path, "run")
        path = runner if os.path.isfile(runner) else course.find_brain(path)
        if not path:
            raise Failure(f"The folder {bot} has no sauehjerne.py and no program called run.")
    if not os.path.isfile(path):
        raise Failure(f"There is no file {path} in {os.getcwd()}.")
    path, ending = os.path.abspath(path), os.path.splitext(path)[1].lower()
    if ending == ".py" and (chosen or course.is_course_brain(path)):
        return [sys.executable, os.path.abspath(__file__), AS_COURSE_BRAIN, path, *chosen]
    if ending == ".c":
        return [compile_c(path, scratch)]
    return {".py": [sys.executable, path], ".js": ["node", path]}.get(ending, [path])


class Program:
    """The bot's process. Its lines go to the inbox as {"answer": TEXT}, and None at their end."""

    def __init__(self, command: Union[str, List[str]], inbox: "queue.Queue[Json]") -> None:
        self._command, self._inbox = command, inbox
        self._launch()

    def _launch(self) -> None:
        command, inbox = self._command, self._inbox
        # With PYTHONUNBUFFERED a missing flush would pass here and fail in the competition.
        environment = dict(os.environ, PYTHONHASHSEED="0", PYTHONUTF8="1", PYTHONUNBUFFERED="")
        try:
            self._process = subprocess.Popen(
                command, shell=isinstance(command, str), env=environment, start_new_session=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        except OSError as error:
            raise Failure(f"Cannot start {command[0]}: {error.strerror}.")
        self._last_words = ""
        self._unended = b""
        self._lines = 0
        self._questions: "queue.Queue[Optional[bytes]]" = queue.Queue()
        self._output = self._start(self._read_answers, self._process.stdout, inbox)
        self._log = self._start(self._echo_log, self._process.stderr)
        self._start(self._write_questions, self._process.stdin)

    @staticmethod
    def _start(work: Any, *arguments: Any) -> threading.Thread:
        thread = threading.Thread(target=work, args=arguments, daemon=True)
        thread.start()
        return thread

    def _read_answers(self, pipe: IO[bytes], inbox: "queue.Queue[Json]") -> None:
        for chunk in iter(lambda: os.read(pipe.fileno(), MAX_ANSWER_BYTES), b""):
            *lines, self._unended = (self._unended + chunk).split(b"\n")
            if len(self._unended) > MAX_ANSWER_BYTES:
                lines, self._unended = lines + [self._unended], b""
            for line in lines:
                self._lines += 1
                inbox.put({"answer": line.decode(errors="replace").strip()})
            while inbox.qsize() > MAX_ANSWER_BYTES:
                time.sleep(RETRY_SECONDS)
        inbox.put({"answer": None})

    def _echo_log(self, pipe: IO[bytes]) -> None:
        for chunk in iter(lambda: os.read(pipe.fileno(), MAX_ANSWER_BYTES), b""):
            os.write(sys.stderr.fileno(), chunk)
            self._last_words = (self._last_words + chunk.decode(errors="replace"))[-1000:]

    def _write_questions(self, pipe: IO[bytes]) -> None:
        try:
            with pipe:
                for line in iter(self._questions.get, None):
                    pipe.write(line or b"")
                    pipe.flush()
        except OSError:
            pass  # the end of its output tells that it has gone

    def ask(self, question: Json) -> None:
        self._questions.put(json.dumps(question, separators=(",", ":")).encode() + b"\n")

    def _ends_with_its_input(self) -> bool:
        self._questions.put(None)
        try:
            self._process.wait(PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        self._output.join(PROBE_SECONDS)
        self._log.join(PROBE_SECONDS)
        return True

    def restart(self) -> None:
        """The old process's lines, and their None, are in the inbox before any of the new."""
        self.stop()
        self._output.join(PROBE_SECONDS)
        self._launch()

    def stop(self) -> None:
        self._ends_with_its_input()
        if sys.platform != "win32":
            try:
                os.killpg(self._process.pid, signal.SIGKILL)
            except OSError:
                pass
        self._process.kill()
        self._process.wait()

    def explain_exit(self, turn: int) -> str:
        self._ends_with_its_input()
        status = self._process.returncode
        ending = ("closed its output" if status is None else f"exited with status {status}"
                  if status >= 0 else f"was killed by signal {-status}")
        why = f"The program {ending} before it answered turn {turn}."
        if status == 0:
            why += " It must keep answering, line by line, until its input ends."
        words = self._last_words.strip().splitlines()
        return why + (f" It said: {plain(words[-1], 130)}" if words else "")

    def explain_silence(self, turn: int, answers: int) -> str:
        """An answer that appears only once its input ends was waiting in a buffer."""
        time.sleep(PROBE_SECONDS)
        if self._unended:
            cause = "the program wrote its move but no newline after it."
        elif self._lines > answers or not self._ends_with_its_input():
            cause = ("the program was still busy. It is too slow, asleep, or in a loop that never "
                     "ends.")
        elif self._lines > answers:
            cause = ("the program printed its move but did not flush it. Use print(move, "
                     "flush=True) in Python, or fflush(stdout) in C.")
        else:
            cause = ("the program read the question and waited for more. Read one line at a time; "
                     "for each, print one move and flush it.")
        return f"No answer to turn {turn} in time: {cause}"


def explain_illegal(answer: str, question: Json) -> str:
    why = (f'The answer to turn {question["turn"]} was "{plain(answer, 40)}", but the legal moves '
           f'were: {plain(", ".join(question["legal"]), 110)}.')
    if answer and answer[0] in "\"'{[":
        return why + " Print the bare move, with no quotes or JSON around it."
    if not answer or len(answer) > 40 or set(answer) & set(" :="):
        return why + " Every line on stdout counts as a move: print anything else to stderr."
    return why
