"""Checks the folder rule: a folder of src/ includes only those above it in src/folders.txt, and tests/ mirrors src/."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def sources(tree: Path) -> list[Path]:
    return sorted(tree.rglob("*.[ch]pp"))


def folder_of(path: PurePosixPath | Path) -> str:
    """The "floor/folder" of a path that is relative to src/ or tests/."""
    return "/".join(path.parts[:-1][:2])


def include_faults(root: Path, file: Path, order: list[str]) -> Iterator[str]:
    own = folder_of(file.relative_to(root / "src"))
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        match = INCLUDE.match(line)
        if not match:
            continue
        header = PurePosixPath(match[2])
        used = folder_of(header)
        place = f"{file.relative_to(root)}:{number}"
        if ".." in header.parts or (match[1] == '"' and used not in order):
            yield f'{place}: include {header} as "floor/folder/name.hpp", from a folder in src/folders.txt'
        elif used in order and order.index(used) > order.index(own):
            yield f"{place}: {own} may not include {used}, which is below it in src/folders.txt"


def faults(root: Path) -> Iterator[str]:
    order = (root / "src/folders.txt").read_text(encoding="utf-8").split()
    for folder in order:
        if order.count(folder) > 1:
            yield f"src/folders.txt: {folder} is listed twice"
        if not (root / "src" / folder / "CMakeLists.txt").is_file():
            yield f"src/folders.txt: {folder} has no CMakeLists.txt; add one, or remove the line"

    for file in sources(root / "src"):
        if folder_of(file.relative_to(root / "src")) in order:
            yield from include_faults(root, file, order)
        else:
            yield f"{file.relative_to(root)}: its folder is not listed in src/folders.txt"

    for file in sources(root / "tests"):
        path = file.relative_to(root / "tests")
        if path.parts[0] != "support" and not (folder_of(path) in order and (root / "src" / path.parent).is_dir()):
            yield f"tests/{path}: tests/ mirrors src/, which has no folder {path.parent} to test"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parent.parent)) or None)
