"""Which of a folder's files plays, and the languages that it may be in."""
import importlib.util
import shutil
import subprocess

import pytest

from harness import ROOT, run
from programs import check, write
from student_projects import write_project
from test_course_brains import brain

BRAIN = brain("return ''")
PROGRAM = "import sys\nfor line in sys.stdin: print('stay', flush=True)\n"
JAVA_LOOP = "for (var in = new java.util.Scanner(System.in); in.hasNextLine(); in.nextLine())"


def plays(bot, *options):
    done = run("parlor-arena", "check", "sheep", bot, "--set", "ticks=3", *options)
    assert "is ready to play" in done.stdout, done.stdout
    return done.stdout + done.stderr


@pytest.mark.parametrize("files, chosen, not_taken", [
    ({"a/b/min.py": BRAIN, "a/b/ulv.py": brain("pass", name="Ulv")}, "a/b/min.py", ""),
    ({"sauehjerne.py": BRAIN, "v2.py": BRAIN}, "sauehjerne.py", "v2.py"),
    ({"sauehjerne.py": BRAIN, "v2.py": BRAIN, "test_hjerne.py": "import v2",
      "sau.py": "'''\nimport v2\n'''\n# import v2"}, "sauehjerne.py", "v2.py"),
    ({"sauehjerne.py": BRAIN, "v2.py": BRAIN,
      "sau.py": "from sauehjerne import Sauehjerne\nfrom v2 import Sauehjerne"},
     "v2.py", "sauehjerne.py"),
    ({"sauehjerne.py": BRAIN, "v2.py": BRAIN,
      "sau.py": "import v2 as ny, sauehjerne\ndef lag(): ny.Sauehjerne(1, 2)"},
     "v2.py", "sauehjerne.py"),
    ({"sauehjerne.py": BRAIN, "hovedprogram.py": "from lur import *",
      "lur.py": "from sauehjerne import *\nclass Lur(Sauehjerne): pass"},
     "lur.py", "sauehjerne.py"),
    ({"ny.py": BRAIN, "old/sauehjerne.py": BRAIN, "old/sau.py": "import sauehjerne"},
     "ny.py", "old/sauehjerne.py"),
    ({"v2.py": BRAIN, "sau.py": "import v2\n" + brain("pass", name="Sau")}, "v2.py", ""),
], ids=range(8))
def test_the_arena_and_the_connector_take_the_same_brain(tmp_path, files, chosen, not_taken):
    folder = write_project(tmp_path / "ada", files)
    output = plays(folder)
    assert f"The file that plays is {chosen}." in output
    assert f"Not taken: {not_taken}." in output if not_taken else "Not taken" not in output
    spec = importlib.util.spec_from_file_location(
        "finder", ROOT / "common/connect/connect_finder.py")
    finder = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(finder)
    assert finder.find_brain(str(folder)) == str(folder / chosen)


@pytest.mark.parametrize("files, chosen", [
    ({"kode/spill.py": "import valg, sys\nfor _ in sys.stdin: print(valg.TREKK, flush=True)",
      "kode/valg.py": "TREKK = open('trekk.txt').read()", "kode/trekk.txt": "stay"},
     "kode/spill.py"),
    ({"main.py": "import talk", "talk.py": PROGRAM}, "main.py"),
    ({"src/play.c": '#include <stdio.h>\n#include "move.h"\n#include "inline.c"\nint main(void) {'
      "int c; while ((c = getchar()) != EOF) if (c == 10) puts(move()), fflush(stdout); }",
      "include/move.h": "const char *move(void);", "src/inline.c": "int once = 1;",
      "lib/move.c": '// int main(void)\nconst char *move(void) { return "stay"; }',
      "src/old/play.c": "int main(void) {}", "src/old/move.c": "void move(void) {}"}, "src/play.c"),
    ({"a.cpp": "#include <iostream>\nconst char *move();\nint main() { for (std::string line; "
      "getline(std::cin, line);) std::cout << move() << std::endl; }",
      "b.cc": 'const char *move() { return "stay"; }'}, "a.cpp"),
    ({"src/ada/Spill-1.java": "package ada; // blåbær\nclass Before {}\npublic class Spill {\n"
      f"public static void main(String[] a) {{ {JAVA_LOOP} System.out.println(Valg.TREKK); }} }}",
      "src/ada/Valg.java": 'package ada;\npublic class Valg { static String TREKK = "stay";\n'
      "public static void main(String[] a) {} }"}, "src/ada/Spill-1.java"),
], ids=["python", "python main", "c", "c++", "java"])
def test_a_program_of_several_files_plays(tmp_path, files, chosen):
    folder = write_project(tmp_path / "ada", files, "latin-1", "\r\n")
    assert f"The file that plays is {chosen}." in plays(folder)


def test_a_jar_that_makes_much_garbage_plays_also_from_a_script(tmp_path):
    source = write(tmp_path / "Waste.java", f"""
        public class Waste {{
            static int[] last;
            public static void main(String[] a) {{ {JAVA_LOOP} {{
                for (int i = 0; i < 300000; i++) last = new int[252];
                System.out.println("stay"); }} }} }}""")
    subprocess.run(["javac", source], check=True)
    jar = write(tmp_path / "ada/waste.jar", "")
    jar.unlink()
    subprocess.run(["jar", "cfe", jar, "Waste", "Waste.class"], cwd=tmp_path, check=True)
    plays(jar)
    write(tmp_path / "ada/run", "#!/bin/sh\nexec java -jar waste.jar\n", executable=True)
    plays(jar.parent)


@pytest.mark.parametrize("options", [(), ("--no-sandbox",)])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_run_script_with_other_line_ends_and_a_byte_order_mark_work(tmp_path, options, line_end):
    plays(write_project(tmp_path / "ada", {
        "run": '#!/bin/sh\nexec python3 "$(dirname "$0")/bot.py"\n',
        "bot.py": "print(end='\\ufeff')\n" + PROGRAM}, "utf-8-sig", line_end), *options)


@pytest.mark.parametrize("file, package", [("a.cpp", "g++"), ("A.java", "default-jdk-headless")])
def test_a_missing_compiler_is_the_machines_failure(tmp_path, monkeypatch, file, package):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("parlor-arena", "run", "sheep", write(tmp_path / "in" / file, "void main() {}"),
               "--no-sandbox", "--out", tmp_path / "out", status=1)
    assert f"the package is {package}" in done.stderr
    assert not (tmp_path / "out/standings.json").exists()


def test_check_takes_an_archive_and_is_sandboxed_unless_told(tmp_path):
    folder = write_project(tmp_path / "ada",
                           {"hjerne.py": "import hjelp\n" + BRAIN, "hjelp.py": ""})
    plays(shutil.make_archive(tmp_path / "ada", "zip", folder))
    plays(folder / "hjerne.py", "--no-sandbox")
    output = check("sheep", folder / "hjerne.py")
    assert "is not ready" in output and "check their folder" in output
