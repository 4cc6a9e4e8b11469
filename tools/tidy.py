"""Runs clang-tidy on every core, and skips a file that has passed before with the very same inputs.

The inputs are the tool's version, its configuration, the compile command, and the bytes of the file and of everything
that it includes. Only passes are remembered.
"""

import argparse
import functools
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = ["clang-tidy", "--quiet"]
CORES = os.process_cpu_count() or 1

type Command = dict[str, str]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout


@functools.cache
def digest_of(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


@functools.cache
def configuration_in(folder: Path) -> str:
    return output_of(*TIDY, "--dump-config", folder / "any.cpp", "--")


def included_files(commands: list[Command]) -> dict[str, list[str]]:
    """What each source reads, itself included. A source that cannot be preprocessed is left out."""
    # The commands name GCC, so the scanner must be told where Clang's own headers are.
    headers = output_of("clang-22", "-print-resource-dir").strip()
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump([each | {"command": f"{each['command']} -resource-dir {headers}"} for each in commands], database)
        database.flush()
        rules = output_of("clang-scan-deps", f"-compilation-database={database.name}", "-j", str(CORES))
    lists = (rule.partition(": ")[2].split() for rule in rules.replace("\\\n", " ").splitlines())
    return {files[0]: files for files in lists if files}


def passes(file: str, build: Path, record: Path | None) -> bool:
    run = subprocess.run([*TIDY, "-p", build, file], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout + run.stderr, end="", flush=True)
    elif record:
        record.touch()
    return run.returncode == 0


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a folder with compile_commands.json")
    parser.add_argument("--cache", type=Path, required=True, help="where passes are remembered")
    parser.add_argument("files", type=os.path.realpath, nargs="+")
    arguments = parser.parse_args()

    database: list[Command] = json.loads((arguments.build / "compile_commands.json").read_text(encoding="utf-8"))
    commands = {command["file"]: command for command in database if command["file"] in arguments.files}
    if unbuilt := sorted(set(arguments.files) - set(commands)):
        return "No target builds these files; is a test's name missing its _test.cpp?\n" + "\n".join(unbuilt)

    version = output_of(*TIDY, "--version")
    records: dict[str, Path] = {}
    for file, included in included_files(list(commands.values())).items():
        inputs = [TIDY, version, configuration_in(Path(file).parent), commands[file], [*map(digest_of, included)]]
        records[file] = arguments.cache / hashlib.sha256(json.dumps(inputs).encode()).hexdigest()

    due = [file for file in commands if file not in records or not records[file].exists()]
    print(f"clang-tidy: {len(due)} of {len(commands)} files to check", flush=True)
    arguments.cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(CORES) as pool:
        failures = sum(pool.map(lambda file: not passes(file, arguments.build, records.get(file)), due))
    return f"clang-tidy: {failures} files failed" if failures else None


if __name__ == "__main__":
    sys.exit(main())
