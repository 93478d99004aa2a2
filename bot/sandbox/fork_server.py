"""Waits inside a sandbox, and forks a Python program for each game.

Usage: python3 fork_server.py "SOCKET SYS_CLONE SCRATCH_MIB TASKS" [MODULE_TO_IMPORT]

Each game gets new namespaces and two processes. The first keeps the rights to them, which puts it
out of the program's reach. When it ends, the kernel kills the rest and frees their files. The
server itself never reads an entrant's name or files, so no fork inherits any. A fork pays for every
page that it touches, so the first process does as little as it can.
common/process/forked.c is the other end of the socket.
"""
from __future__ import annotations

import sys

MODULES_OF_A_NEW_PYTHON = set(sys.modules)

import _signal  # type: ignore[import]  # noqa: E402  (signal's enums touch many pages)
import atexit  # noqa: E402
import builtins  # noqa: E402
import ctypes  # noqa: E402
import fcntl  # noqa: E402
import gc  # noqa: E402
import os  # noqa: E402
import resource  # noqa: E402
import socket  # noqa: E402
import types  # noqa: E402
from importlib.machinery import SourceFileLoader  # noqa: E402

import course_brain  # noqa: E402

HOME, TOOLS = "/bot", "/parlor/"
COMMON_MODULES = ["ast", "collections", "copy", "heapq", "json", "math", "random", "typing"]
SOCKET, SYS_CLONE, SCRATCH_MIB, TASKS = map(int, sys.argv[1].split())
CONTROL = 3  # after the standard streams
MAX_REQUEST_BYTES = 16384
CHANNELS_BYTES = socket.CMSG_LEN((CONTROL + 1) * ctypes.sizeof(ctypes.c_int))

NEW_USER, NEW_PID, NEW_MOUNTS, NEW_NETWORK = 0x10000000, 0x20000000, 0x20000, 0x40000000
CLONE_FLAGS = NEW_USER | NEW_PID | NEW_MOUNTS | NEW_NETWORK | _signal.SIGCHLD
MS_NOSUID, MS_NODEV, MS_NOEXEC, MS_BIND = 2, 4, 8, 4096
SCRATCH_OPTIONS = b"mode=755,size=%dm" % SCRATCH_MIB
CAPABILITY_HEADER = (ctypes.c_uint32 * 2)(0x20080522, 0)
NO_CAPABILITIES = (ctypes.c_uint32 * 6)()
WAKING_SIGNALS = {_signal.SIGCHLD, _signal.SIGIO}
OWN_IDS = [("setgroups", b"deny"), ("uid_map", b"%d %d 1" % (os.getuid(), os.getuid())),
           ("gid_map", b"%d %d 1" % (os.getgid(), os.getgid()))]

libc = ctypes.PyDLL(None, use_errno=True)
syscall, mount, capset = libc.syscall, libc.mount, libc.capset


def checked(result: int, what: str) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")
    return result


def write_setting(path: str, value: bytes) -> None:
    file = os.open(path, os.O_WRONLY)
    os.write(file, value)
    os.close(file)


def wall_in(folder: bytes, tools: bytes) -> None:
    checked(mount(b"proc", b"/proc", b"proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, None),
            "mount /proc")
    for name, value in OWN_IDS:
        write_setting("/proc/self/" + name, value)
    write_setting("/proc/sys/user/max_user_namespaces", b"0")
    for scratch in b"/tmp", b"/dev/shm":
        checked(mount(b"tmpfs", scratch, b"tmpfs", MS_NOSUID | MS_NODEV, SCRATCH_OPTIONS),
                "mount scratch space")
    if tools:
        checked(mount(b"/bot/" + tools, b"/parlor", None, MS_BIND, None), "mount its tools")
    checked(mount(b"/bot/" + folder, b"/bot", None, MS_BIND, None), "mount its folder")
    os.chdir(HOME)
    resource.setrlimit(resource.RLIMIT_NPROC, (TASKS, TASKS))
    checked(capset(CAPABILITY_HEADER, NO_CAPABILITIES), "give up its rights")


def forget_modules(folder: str) -> None:
    """A program's own random.py comes before Python's, as it would in a new Python."""
    own = {name.partition(".")[0] for name in os.listdir(folder)} & PRELOADED
    for name in [name for name in sys.modules if name.partition(".")[0] in own] if own else ():
        del sys.modules[name]


def run_script(path: str) -> None:
    folder = os.path.dirname(path)
    os.chdir(folder)
    sys.path.insert(0, folder)
    forget_modules(folder)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins, __cached__=None,
                      __loader__=SourceFileLoader("__main__", path))
    with open(path, "rb") as file:
        source = file.read()
    exec(compile(source, path, "exec", dont_inherit=True), vars(main))


def run_program(arguments: list[str]) -> int:
    """Does what `python3 ARGUMENTS` would, and returns the exit status."""
    sys.argv = arguments
    try:
        if arguments[0].startswith(TOOLS):
            return course_brain.serve(*arguments[1:])
        run_script(arguments[0])
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def be_program(request: bytes) -> None:
    folder, tools, *words = request.split(b"\0")[:-1]
    wall_in(folder, tools)
    os.close(CONTROL)
    _signal.pthread_sigmask(_signal.SIG_UNBLOCK, WAKING_SIGNALS)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    arguments = [os.fsdecode(word) for word in words]
    status = 1
    try:
        status = run_program(arguments) if arguments else 0
        # Python's own way out would also take every object apart, which costs more than a game.
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def wait_for_end(program: int) -> None:
    """Reaps orphans until the program has ended, or the arena has closed its end."""
    fcntl.fcntl(CONTROL, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(CONTROL, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    while True:
        ended, status = os.waitpid(-1, os.WNOHANG)
        if ended == program:
            os.write(CONTROL, b"=%d" % status)
            return
        try:
            os.read(CONTROL, 1)
            return
        except BlockingIOError:
            if not ended:
                _signal.sigwaitinfo(WAKING_SIGNALS)


def be_first_process(channels: list[int]) -> None:
    try:
        for target, channel in enumerate(channels):
            os.dup2(channel, target)
        os.closerange(CONTROL + 1, max(SOCKET, *channels) + 1)
        request = os.read(CONTROL, MAX_REQUEST_BYTES)
        os.setsid()  # or a signal to the program's group would reach every game
        os.write(CONTROL, b"+")
        program = os.fork()
        if program == 0:
            be_program(request)
        os.closerange(0, CONTROL)
        wait_for_end(program)
    except BaseException as error:
        os.write(CONTROL, b"!" + str(error).encode(errors="replace"))
    finally:
        os._exit(0)


def start_game(channels: list[int]) -> None:
    # os.fork() cannot make namespaces. What it does besides is left to the program's own fork.
    try:
        if checked(syscall(SYS_CLONE, CLONE_FLAGS, None, None, None, None), "fork") == 0:
            be_first_process(channels)
    except OSError as error:
        try:
            os.write(channels[CONTROL], b"!" + str(error).encode())
        except OSError:
            pass  # the game has been given up
    for channel in channels:
        os.close(channel)


def reap(options: int) -> None:
    try:
        while os.waitpid(-1, options)[0]:
            pass
    except ChildProcessError:
        pass


def can_start_games() -> bool:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with ours:
        ours.send(b".\0\0")
        start_game([os.dup(0), os.dup(1), os.dup(2), theirs.detach()])
        return ours.recv(MAX_REQUEST_BYTES) == b"+" and ours.recv(MAX_REQUEST_BYTES) == b"=0"


def serve() -> None:
    requests = socket.socket(fileno=SOCKET)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)  # with a handler, a program could end process 1
    _signal.pthread_sigmask(_signal.SIG_BLOCK, WAKING_SIGNALS)
    os.chdir("/")
    del sys.path[0]
    gc.collect()
    gc.freeze()  # or a fork's first collection would copy every page
    if not can_start_games():
        sys.exit("cannot make namespaces")
    os.write(1, b"ready")
    while rights := requests.recvmsg(1, CHANNELS_BYTES)[1]:
        start_game(memoryview(rights[0][2]).cast("i").tolist())
        reap(os.WNOHANG)
    reap(0)


for module in COMMON_MODULES + sys.argv[2:]:
    try:
        __import__(module)
    except ImportError:
        pass  # a program that needs it will say so
PRELOADED = {name.partition(".")[0] for name in set(sys.modules) - MODULES_OF_A_NEW_PYTHON}
os.dup2(0, CONTROL)  # so that no channel gets a number that another is to have
serve()
