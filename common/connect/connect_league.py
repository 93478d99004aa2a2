"""Hands a bot in to a league, and tells what the league makes of it."""
import io
import os
import re
import time
import urllib.parse
import zipfile
from typing import Iterator, List, Tuple

from connect_basics import RETRY_SECONDS, Failure, Json, plain
from connect_finder import is_course_brain, read_code
from connect_gateway import Gateway

VERDICT_WAIT_SECONDS = 30


def files_under(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__", "node_modules"))
                      and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))]
        yield from (os.path.join(parent, name) for name in files if not name.startswith("."))


def with_imports(path: str) -> List[str]:
    """A Python file, and the modules and packages beside it that it needs."""
    found = [path]
    for user in found:
        code = read_code(user) if user.lower().endswith(".py") else ""
        for package, names in re.findall(r"(?m)(?:^|[;:])[ \t]*(?:from +(\w+)|import +([\w., ]+))",
                                         code):
            for module in [package] if package else re.findall(r"(?:^|,) *(\w+)", names):
                stem = os.path.join(os.path.dirname(path), module)
                needed = [stem + ".py"] if os.path.isfile(stem + ".py") else files_under(stem)
                found += [file for file in needed if file not in found]
    return found


def pack(bot: str, most_bytes: int) -> Tuple[str, bytes]:
    """The name and the bytes to send."""
    path = os.path.abspath(bot)
    if not os.path.exists(path):
        raise Failure(f"There is no file {path}.")
    is_folder = os.path.isdir(path)
    paths = list(files_under(path)) if is_folder else with_imports(path)
    if sum(map(os.path.getsize, paths)) > most_bytes:
        raise Failure(f"{bot} is more than the {most_bytes // 1024} KB that the league takes.")
    if paths == [path]:
        with open(path, "rb") as file:
            return os.path.basename(path), file.read()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for each in paths:
            archive.write(each, os.path.relpath(each, path if is_folder else os.path.dirname(path)))
        if not is_folder and sum(is_course_brain(each) for each in paths) > 1:
            module = os.path.splitext(os.path.basename(path))[0]
            archive.writestr("chosen.py", "# Of several brains, the imported one plays.\n"
                                          f"from {module} import *\n")
    return "bot.zip", packed.getvalue()


def wait_for(league: Gateway, version: int, key: str) -> Json:
    """The student, once their check or their place is that of this version, or after a while."""
    give_up = time.monotonic() + VERDICT_WAIT_SECONDS
    while True:
        me = league.call("me")
        me["check"] = me["versions"][version - 1]["check"]
        if me["place"] and me["place"]["version"] != version:
            me["place"] = None
        if me[key] or time.monotonic() > give_up:
            return me
        time.sleep(RETRY_SECONDS)


def tell_verdict(check: Json) -> None:
    for text in [check["text"], *check["story"]]:
        print(plain(text))
    if check["problem"] and check["problem"] not in check["story"]:
        for line in check["problem"].splitlines():
            print(plain(line))


def submit(league: Gateway, bot: str) -> bool:
    """Returns false if the league finds that the bot does not work."""
    if not re.fullmatch(r"[0-9a-f]+", league.fragment):
        raise Failure("--submit needs your personal link, in quotes. Press your name on the "
                      "league's page to see it.")
    league.bearer = league.fragment
    about = league.call("league")
    name, content = pack(bot, about["limits"]["upload_bytes"])
    receipt = league.upload(f"submissions?file={urllib.parse.quote(name)}", content)
    print(f"Handed in as version {receipt['version']}: {plain(receipt['file'])} plays.", flush=True)
    for remark in receipt["remarks"]:
        print(plain(remark))
    if bot.lower().endswith(".py") and name != os.path.basename(bot) and \
            receipt["file"] != os.path.basename(bot):
        raise Failure(f"That is not {bot}. Put all that it needs into that one file, and hand it "
                      "in again.")
    check = wait_for(league, receipt["version"], "check")["check"]
    if not check:
        print("Its first game is not over yet. The league's page will show how it went.")
        return True
    tell_verdict(check)
    if check["verdict"] == "not_ready":
        print("It counts all the same, until you hand in again or choose another version.")
        return False
    place = not about["frozen_at"] and wait_for(league, receipt["version"], "place")["place"]
    if place:
        print(f"Place {place['rank']} so far, with a mean score of {place['score']:.2f}.")
    return True
