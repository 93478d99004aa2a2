"""Archives and brains for the tests of hand-ins. Files are a dict of names and contents."""
import csv
import io
import tarfile
import zipfile

from arena_tools import arena, standings, write

RIGHT, WRONG = 15, 10  # what the two brains score


def brain(direction, head=""):
    return (f"{head}\nclass Sauehjerne:\n    def __init__(self, sau, spillbrett):\n        pass\n"
            f"    def velg_retning(self):\n        return {direction}\n")


GOOD, BAD = brain('"hoeyre"'), brain('"ned"')


def as_bytes(contents):
    return contents.encode() if isinstance(contents, str) else contents


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def tarred(files, *special, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, kind, target in special:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, str(target)
            archive.addfile(entry)
        for name, contents in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(contents))
            archive.addfile(entry, io.BytesIO(as_bytes(contents)))
    return buffer.getvalue()


def save(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(contents))
    return path


def unpacked(folder, files):
    for name, contents in files.items():
        if name.endswith("/"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        else:
            save(folder / name, contents)
    return folder


def compete(folder, *arguments, **options):
    """Runs a competition on a short lane of grass, into folder/out."""
    lane = write(folder / "lane.txt", "S*****.\n.......\n")
    return arena("run", "sheep", *arguments, "--maps", lane, "--set", "ticks=6", "--games", 1,
                 "--out", folder / "out", **options)


def scores(folder):
    return {name: row["score"] for name, row in standings(folder / "out").items()}


def grades(folder):
    with open(folder / "out" / "grades.csv", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def listed(*arguments, **options):
    """What --list says, by the heading of each student."""
    text = arena("run", "sheep", *arguments, "--list", **options).stdout.replace("\n    ", " ")
    return dict(line.split(": ", 1) for line in text.splitlines()
                if not line.startswith(("skipped ", "warning: ", "Students with")))
