import tempfile
import unittest
from pathlib import Path

from check_folders import faults

SOUND_TREE = {
    "src/folders.txt": "base/low\nbase/high\n",
    "src/base/low/CMakeLists.txt": "",
    "src/base/low/low.hpp": "#include <vector>\n#include <curl/curl.h>\n",
    "src/base/high/CMakeLists.txt": "",
    "src/base/high/part/high.cpp": '#include "base/high/high.hpp"\n#include "base/low/low.hpp"\n',
    "tests/base/high/part/high_test.cpp": "",
    "tests/support/fake.hpp": "",
}


def faults_with(changes: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as root:
        for name, text in (SOUND_TREE | changes).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text, encoding="utf-8")
        return "\n".join(faults(Path(root)))


class FolderRule(unittest.TestCase):
    def test_a_sound_tree_passes(self) -> None:
        self.assertEqual(faults_with({}), "")

    def test_no_spelling_reaches_a_later_folder(self) -> None:
        for header in ('"base/high/a.hpp"', "<base/high/a.hpp>", '"../high/a.hpp"', '"base/low/../high/a.hpp"'):
            self.assertIn("src/base/low/a.cpp:2", faults_with({"src/base/low/a.cpp": f"\n#include {header}"}))

    def test_source_may_not_include_test_support(self) -> None:
        self.assertIn("support/fake.hpp", faults_with({"src/base/low/a.cpp": '#include "support/fake.hpp"'}))

    def test_every_source_is_in_a_listed_folder(self) -> None:
        for name in ("src/base/new/a.cpp", "src/base/a.hpp", "src/a.cpp"):
            self.assertIn(f"{name}: its folder is not listed", faults_with({name: ""}))

    def test_every_listed_folder_exists_and_is_listed_once(self) -> None:
        found = faults_with({"src/folders.txt": "base/low\nbase/high\nbase/gone\nbase/low\n"})
        self.assertIn("base/gone has no CMakeLists.txt", found)
        self.assertIn("base/low is listed twice", found)

    def test_tests_mirror_the_source(self) -> None:
        for name in ("tests/base/other/a_test.cpp", "tests/base/low/part/a_test.cpp", "tests/a_test.cpp"):
            self.assertIn(f"{name}: tests/ mirrors src/", faults_with({name: ""}))
