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
from typing import IO, Any, List, Optional, Tuple, Union

from connect_basics import MAX_ANSWER_BYTES, RETRY_SECONDS, Failure, Json
from connect_explain import SILENCE_NO_ANSWER, SILENCE_NO_NEWLINE, SILENCE_THINKING
from connect_explain import SILENCE_UNFLUSHED, explain_exit
from connect_finder import find_brain, is_course_brain

PROBE_SECONDS = 0.5  # for each step of finding out why no answer came
AS_COURSE_BRAIN = "--as-course-brain"

# The gateway fills this in with the module that also runs course brains in competitions.
COURSE_BRAIN_SOURCE = ""


def course_module(scratch: str) -> Any:
    """Brains get their private folders beside its file."""
    module = sys.modules["course_brain"] = types.ModuleType("course_brain")
    module.__file__ = os.path.join(scratch, "course_brain.py")
    exec(compile(COURSE_BRAIN_SOURCE, module.__file__, "exec"), module.__dict__)
    return module


def compile_program(path: str, folder: str, compilers: Tuple[str, ...], *options: str) -> str:
    compiler = next((name for name in compilers if shutil.which(name)), None)
    if not compiler:
        raise Failure(f"There is no {compilers[0]} here for {path}. Give the compiled program.")
    program = os.path.join(folder, "bot.exe")
    if subprocess.run([compiler, "-O2", "-o", program, path, *options]).returncode != 0:
        raise Failure(f"{path} does not compile.")
    return program


def find_command(bot: str, scratch: str) -> Union[str, List[str]]:
    """What starts the bot: a list of arguments, or a line for the shell."""
    if bot.startswith("exec:"):
        return bot[len("exec:"):]
    path, chosen = bot, []
    if not os.path.exists(bot) and ".py:" in bot.lower():
        path, class_name = bot.rsplit(":", 1)
        chosen = [class_name]
    if os.path.isdir(path):
        runner = os.path.join(path, "run")
        path = runner if os.path.isfile(runner) else find_brain(path) or ""
        if not path:
            raise Failure(f"The folder {bot} has no course brain and no program called run.")
    if not os.path.isfile(path):
        raise Failure(f"There is no file {path} in {os.getcwd()}.")
    path, ending = os.path.abspath(path), os.path.splitext(path)[1].lower()
    if ending == ".py" and (chosen or is_course_brain(path)):
        return [sys.executable, os.path.abspath(__file__), AS_COURSE_BRAIN, scratch, path, *chosen]
    if ending == ".c":
        return [compile_program(path, scratch, ("gcc", "cc", "clang"), "-lm")]
    if ending in (".cpp", ".cc", ".cxx"):
        return [compile_program(path, scratch, ("g++", "c++", "clang++"), "-std=gnu++20")]
    starters = {".py": [sys.executable], ".js": ["node"], ".mjs": ["node"], ".cjs": ["node"],
                ".java": ["java"], ".jar": ["java", "-jar"]}
    return [*starters.get(ending, []), path]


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
        self.is_course_brain = isinstance(command, list) and AS_COURSE_BRAIN in command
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
            if len(self._unended) >= MAX_ANSWER_BYTES:
                lines, self._unended = lines + [self._unended], b""
            for line in lines:
                self._lines += 1
                inbox.put({"answer": line.decode("utf-8-sig", "replace").strip()})
            while inbox.qsize() > MAX_ANSWER_BYTES:
                time.sleep(RETRY_SECONDS)
        inbox.put({"answer": None})

    def _echo_log(self, pipe: IO[bytes]) -> None:
        for chunk in iter(lambda: os.read(pipe.fileno(), MAX_ANSWER_BYTES), b""):
            os.write(sys.stderr.fileno(), chunk)
            words = self._last_words + chunk.decode(errors="replace")
            self._last_words = words[-MAX_ANSWER_BYTES:]

    def _write_questions(self, pipe: IO[bytes]) -> None:
        try:
            with pipe:
                for line in iter(self._questions.get, None):
                    pipe.write(line or b"")
                    pipe.flush()
        except OSError:
            pass  # the end of its output tells that it has gone

    def ask(self, question: Json) -> None:
        if self.is_course_brain:
            question = dict(question, tell_errors=True)
        self._questions.put(json.dumps(question, separators=(",", ":")).encode() + b"\n")

    def has_answered_more_than(self, answers: int) -> bool:
        return self._lines > answers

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
        return explain_exit(self._process.returncode, turn, self._last_words)

    def explain_silence(self, turn: int, answers: int) -> str:
        """An answer that appears only once its input ends was waiting in a buffer."""
        time.sleep(PROBE_SECONDS)
        if self._unended:
            cause = SILENCE_NO_NEWLINE
        elif self._lines > answers or not self._ends_with_its_input():
            cause = SILENCE_THINKING
        else:
            cause = SILENCE_UNFLUSHED if self._lines > answers else SILENCE_NO_ANSWER
        return f"No answer to turn {turn} in time: {cause}"
