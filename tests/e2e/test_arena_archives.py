"""Archives of every format, and damaged or hostile ones, which cost only their owner."""
import struct
import subprocess
import tarfile
import zipfile
import zlib

import pytest

from archives import (BAD, GOOD, RIGHT, brain, compete, grades, listed, save, scores, tarred,
                      unpacked, zipped)

MIB = 1 << 20


def canvas(folder, **uploads):
    files = {f"{name}_{100 + number}_{500 + number}_{file}": contents
             for number, (name, (file, contents)) in enumerate(uploads.items())}
    return save(folder / "export.zip", zipped(files))


def rarred(name, contents):
    """A RAR 4 archive that stores one file."""
    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header
    file = struct.pack("<IIBIIBBHI", len(contents), len(contents), 3, zlib.crc32(contents), 0, 20,
                       0x30, len(name), 0o100644)
    return (b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, file + name) +
            contents + block(0x7B, 0, b""))


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"sauehjerne.py": GOOD})


def test_every_format_plays_with_all_its_files(tmp_path):
    source = unpacked(tmp_path / "source", {"blå/sauehjerne.py": GOOD})
    subprocess.run(["bsdtar", "-a", "-cf", tmp_path / "a.7z", "-C", source, "."], check=True,
                   env={"LC_ALL": "C.UTF-8", "PATH": "/usr/bin"})
    reader = brain("zipfile.ZipFile('data.zip').read('vei').decode()", "import zipfile")
    compete(tmp_path, canvas(
        tmp_path, seven=("a.7z", (tmp_path / "a.7z").read_bytes()),
        rar=("a.rar", rarred(b"sauehjerne.py", GOOD.encode())),
        xz=("a.tar.xz", tarred({"./sauehjerne.py": GOOD}, compression="xz")),
        deep=("a.zip", nested(4)),
        windows=("a.zip", zipped({"oblig\\sauehjerne.py": GOOD, "__MACOSX/._sauehjerne.py": ""})),
        data=("a.zip", zipped({"sauehjerne.py": reader, "data.zip": zipped({"vei": "hoeyre"})})),
        script=("a.zip", zipped({"x/run": "#!/bin/sh\nwhile read _; do echo right; done\n"}))))
    names = "seven rar xz deep windows data script".split()
    assert scores(tmp_path) == dict.fromkeys(names, RIGHT)
    assert grades(tmp_path)["seven"]["file"] == "a.7z/blå/sauehjerne.py"


def test_a_jar_is_a_bot_and_stays_packed(tmp_path):
    jar = zipped({"META-INF/MANIFEST.MF": "Main-Class: A\n", "sauehjerne.py": BAD})
    assert listed(canvas(tmp_path, ada=("bot-1.jar", jar))) == {"ada (100)": "bot.jar"}


def test_nothing_is_written_or_read_outside(tmp_path):
    secret = save(tmp_path / "outside" / "secret.py", GOOD)
    away = "../" * 12 + str(secret.parent)
    paths = zipped({f"{away}/a.py": "", f"{secret.parent}/b.py": "", "..\\..\\c.py": "",
                    "x" * 300: "", "y/" * 40 + "z": "", "clash": "", "clash/d": "",
                    "sauehjerne.py": GOOD})
    links = tarred({"door/e.py": ""}, ("door", tarfile.SYMTYPE, secret.parent),
                   ("sauehjerne.py", tarfile.SYMTYPE, secret),
                   ("hjerne.py", tarfile.LNKTYPE, secret), ("pipe.py", tarfile.FIFOTYPE, ""))
    export = canvas(tmp_path, paths=("a.zip", paths), links=("a.tgz", links),
                    direct=(f"x/{away}/f.py", GOOD))
    done = compete(tmp_path, export)
    assert scores(tmp_path) == {"paths": RIGHT} and "f.py" not in str(grades(tmp_path))
    assert list(secret.parent.iterdir()) == [secret]
    assert "sauehjerne.py is left out: it is a link" in grades(tmp_path)["links"]["note"]
    assert done.stderr.count("leads out of the archive") == 3


def test_a_damaged_or_oversized_archive_costs_only_its_owner(tmp_path):
    stored = zipped({"sauehjerne.py": GOOD, "gammel.py": BAD}, zipfile.ZIP_STORED)
    locked = bytearray(stored)
    locked[6] |= 1
    locked[stored.index(b"PK\1\2") + 8] |= 1
    cases = {
        "cut": (stored[:-30], "its end is missing"),
        "empty": (b"", "its end is missing"),
        "flipped": (stored.replace(b"hoeyre", b"hoeyrx"), "it is damaged"),
        "text": (b"no archive", "it is damaged"),
        "locked": (bytes(locked), "password"),
        "deep": (nested(5), "nested more than 4 deep"),
        "many": (zipped({str(number): "" for number in range(20001)}), "too many files"),
        "wide": (zipped({f"{number}.zip": zipped({"a": ""}) for number in range(40)}), "first 32"),
        "large": (zipped({"sauehjerne.py": bytes(64 * MIB + 1)}), "too large"),
        "bomb": (zipped(dict.fromkeys(["a.zip", "b.zip", "c.zip", "d.zip", "e.zip"],
                                      zipped({"zeros": bytes(60 * MIB)}))), "too large")}
    uploads = {name: ("a.zip", archive) for name, (archive, _) in cases.items()}
    found = listed(canvas(tmp_path, **uploads, sound=("sauehjerne.py", GOOD)))
    found = {name.split()[0]: text for name, text in found.items()}
    assert found.pop("sound") == "sauehjerne.py"
    for name, (_, cause) in cases.items():
        assert found[name].startswith("does not play") and cause in found[name]


def test_a_file_that_is_damaged_in_the_export_costs_only_its_owner(tmp_path):
    export = zipped({"ada_101_501_sauehjerne.py": BAD, "bob_102_502_sauehjerne.py": GOOD},
                    zipfile.ZIP_STORED)
    found = listed(save(tmp_path / "export.zip", export.replace(b"ned", b"opp")))
    assert "it is damaged" in found["ada (101)"] and found["bob (102)"] == "sauehjerne.py"


@pytest.mark.parametrize("name", ["export.zip", "export.tar.gz"])
def test_an_export_that_is_cut_short_stops_the_run(tmp_path, name):
    files = {"ada_101_501_a.zip": nested(1), "bob_102_502_sauehjerne.py": GOOD}
    whole = zipped(files, zipfile.ZIP_STORED)
    cut = whole[:whole.index(b"bob_102")] if name.endswith("zip") else tarred(files)[:-120]
    done = compete(tmp_path, save(tmp_path / name, cut), "voter", status=1)
    assert f"{name} cannot be unpacked: it is damaged" in done.stderr
    assert not (tmp_path / "out").exists()


def test_an_archive_in_no_layout_may_grow_only_so_much(tmp_path):
    archive = tmp_path / "class.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in "ada", "bob":
            packed.writestr(f"{name}/sauehjerne.py", GOOD)
        for name in "abcde":
            packed.writestr(f"bob/{name}.bin", bytes(60 * MIB))
    found = listed(archive)
    assert found["ada"] == "sauehjerne.py" and "e.bin is left out: it is too large" in found["bob"]
