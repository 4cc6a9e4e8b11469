import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CONFIGURATION = "{Checks: '-*,modernize-use-nullptr%s', WarningsAsErrors: '*', HeaderFilterRegex: '.*'}"


class RememberedPasses(unittest.TestCase):
    """Each test starts from a file that has just passed."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.write(".clang-tidy", CONFIGURATION % "")
        self.write("a.hpp", "int* none = 0;  // NOLINT\n")
        self.write("a.cpp", '#include "a.hpp"\ntypedef int Old;\n#ifdef MORE\nint* more = 0;\n#endif\n')
        self.compile_with("")
        self.assertIn("1 of 1 files", self.tidy(expected_status=0))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def compile_with(self, flags: str) -> None:
        file = str(self.folder / "a.cpp")
        command = {"directory": str(self.folder), "file": file, "command": f"c++ {flags} -o a.o -c {file}"}
        self.write("compile_commands.json", json.dumps([command]))

    def tidy(self, expected_status: int, file: str = "a.cpp") -> str:
        command = [sys.executable, str(Path(__file__).with_name("tidy.py")), "--build=.", "--cache=cache", file]
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, expected_status, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def test_an_unchanged_file_is_skipped(self) -> None:
        self.assertIn("0 of 1 files", self.tidy(expected_status=0))

    def test_a_comment_in_a_header_counts_and_a_failure_is_not_remembered(self) -> None:
        self.write("a.hpp", "int* none = 0;\n")
        for _ in range(2):
            self.assertIn("a.hpp:1", self.tidy(expected_status=1))

    def test_a_flag_counts(self) -> None:
        self.compile_with("-DMORE")
        self.assertIn("a.cpp:4", self.tidy(expected_status=1))

    def test_the_configuration_counts(self) -> None:
        self.write(".clang-tidy", CONFIGURATION % ",modernize-use-using")
        self.assertIn("a.cpp:2", self.tidy(expected_status=1))

    def test_a_missing_header_fails(self) -> None:
        (self.folder / "a.hpp").unlink()
        self.assertIn("not found", self.tidy(expected_status=1))

    def test_a_file_that_nothing_builds_fails(self) -> None:
        self.write("b.cpp", "")
        self.assertIn("No target builds", self.tidy(expected_status=1, file="b.cpp"))
