"""Measures ingest: the sync of an unchanged folder, the vectors that one edit costs, and how each format scales.

python bench/documents.py build/vouch [sync] [edit] [formats]
"""

import argparse
import csv
import io
import json
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

VOCABULARY = (
    "account branch card clerk customer deposit fee form interest limit loan manager month notice office payment "
    "rate record report request review rule signature statement transfer must may checks signs sends keeps each the"
)
WORDS = VOCABULARY.split()
LINES_ON_A_PAGE = 50
PARAGRAPHS_IN_300_PAGES = 2750


def paragraphs(count: int, seed: int = 1) -> list[str]:
    dice = random.Random(seed)

    def sentence() -> str:
        return " ".join(dice.choices(WORDS, k=dice.randint(8, 18))).capitalize() + f" {dice.randint(1, 9999)}."

    return [" ".join(sentence() for _ in range(dice.randint(2, 6))) for _ in range(count)]


def rows(count: int) -> Iterator[list[str]]:
    dice = random.Random(2)
    yield ["Product", "Branch", "Fee", "Note"]
    for number in range(count):
        yield [f"P{number}", dice.choice(WORDS), str(dice.randint(1, 999)), " ".join(dice.choices(WORDS, k=6))]


def text(lines: list[str]) -> bytes:
    return "\n\n".join(lines).encode()


def markdown(lines: list[str]) -> bytes:
    return text([f"## Section {i // 10}\n\n{line}" if i % 10 == 0 else line for i, line in enumerate(lines)])


def html(lines: list[str]) -> bytes:
    return ("<html><body>" + "".join(f"<p>{line}</p>" for line in lines) + "</body></html>").encode()


def json_lines(lines: list[str]) -> bytes:
    return "\n".join(
        json.dumps({"_id": i, "title": f"Note {i}", "text": line}) for i, line in enumerate(lines)
    ).encode()


def comma_separated(count: int) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows(count))
    return out.getvalue().encode()


def office(folder: str, main: str, beside: dict[str, str]) -> bytes:
    def links(kinds: dict[str, str]) -> str:
        each = (f"<Relationship Id='{to}' Target='{to}' Type='urn:x/{kind}'/>" for to, kind in kinds.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links({f"/{folder}/main.xml": "officeDocument"}))
        archive.writestr(f"{folder}/main.xml", main)
        archive.writestr(f"{folder}/_rels/main.xml.rels", links(dict.fromkeys(beside, "part")))
        for name, xml in beside.items():
            archive.writestr(f"{folder}/{name}", xml)
    return out.getvalue()


def runs(lines: list[str]) -> str:
    return "".join(f"<p><r><t>{line}</t></r></p>" for line in lines)


def docx(lines: list[str]) -> bytes:
    return office("word", f"<document><body>{runs(lines)}</body></document>", {})


def pptx(lines: list[str]) -> bytes:
    slides = {
        f"s{at}": f"<sld><cSld><spTree><sp><txBody>{runs(lines[at : at + 2])}</txBody></sp></spTree></cSld></sld>"
        for at in range(0, len(lines), 2)
    }
    ids = "".join(f"<sldId r:id='{name}'/>" for name in slides)
    return office("ppt", f"<presentation xmlns:r='r'><sldIdLst>{ids}</sldIdLst></presentation>", slides)


def xlsx(count: int) -> bytes:
    def cell(value: str) -> str:
        return f"<c><v>{value}</v></c>" if value.isdigit() else f"<c t='inlineStr'><is><t>{value}</t></is></c>"

    sheet = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows(count))
    book = "<workbook xmlns:r='r'><sheets><sheet name='Fees' r:id='fees'/></sheets></workbook>"
    return office("xl", book, {"fees": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>"})


def pdf(lines: list[str]) -> bytes:
    """The text flows from page to page, so an edit moves every later page break."""
    flowed = [line for paragraph in lines for line in [*textwrap.wrap(paragraph, 82), ""]]
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    for first in range(0, len(flowed), LINES_ON_A_PAGE):
        shown = "".join(f"({line}) ' " for line in flowed[first : first + LINES_ON_A_PAGE])
        stream = f"BT /F 10 Tf 14 TL 50 790 Td {shown}ET"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects)} 0 R>>")
    pages = range(4, len(objects) + 1, 2)
    objects[1] = (
        f"<</Type/Pages/Kids[{' '.join(f'{page} 0 R' for page in pages)}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>"
    )
    file = io.StringIO()
    file.write("%PDF-1.4\n")
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{file.tell():010} 00000 n \n"
        file.write(f"{number} 0 obj\n{body}\nendobj\n")
    file.write(f"{table}trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF\n")
    return file.getvalue().encode()


@dataclass
class Ingested:
    report: dict[str, int]
    seconds: float
    cpu_seconds: float
    megabytes: float


def ingest(program: Path, data: Path, path: Path, *flags: str) -> Ingested:
    """On SQLite and with the default settings, whatever the environment says."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("VOUCH_")}
    # A child's peak memory starts from its parent's, so a small parent stands between.
    measure = "import os,sys;_,s,u=os.wait4(os.spawnv(os.P_NOWAIT,sys.argv[1],sys.argv[1:]),0);"
    measure += "print(u.ru_utime+u.ru_stime,u.ru_maxrss);sys.exit(s!=0)"
    command = [sys.executable, "-S", "-c", measure, str(program), "ingest", str(path), "--data", str(data), "--json"]
    start = time.perf_counter()
    ended = subprocess.run([*command, *flags], env=environment, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if ended.returncode != 0:
        sys.exit(ended.stderr)
    report, usage = ended.stdout.splitlines()
    cpu_seconds, kilobytes = map(float, usage.split())
    return Ingested(json.loads(report), seconds, cpu_seconds, kilobytes / 1024)


def sync(program: Path, work: Path) -> None:
    files = 10_000
    for number in range(files):
        path = work / "share" / str(number // 100) / f"{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text([f"# Note {number}", *paragraphs(6, number)]))
    first, *again = (ingest(program, work / "data", work / "share", "--sync", "--no-wait") for _ in range(6))
    if any(one.report["unchanged"] != files for one in again):
        sys.exit("a file did not count as unchanged")
    seconds = [one.seconds for one in again]
    print(f"Sync of {files:,} files of 2 KB, without vectors: {first.seconds:.1f} s at first. Unchanged, of five runs:")
    print(f"median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s.")


def edit(program: Path, work: Path) -> None:
    before = paragraphs(PARAGRAPHS_IN_300_PAGES)
    after = [*before[:30], before[30] + " " + paragraphs(1, seed=9)[0], *before[31:]]
    print(
        "| Edit on page 4 of | Passages | Embedded again | First ingest, s | After the edit, s |\n" + "|---" * 5 + "|"
    )
    for name, make in (("a.txt", text), ("a.pdf", pdf)):
        data = work / f"data-{name}"
        ingests, texts = [], []
        for version in (before, after):
            (work / name).write_bytes(make(version))
            ingests.append(ingest(program, data, work / name))
            # A text is embedded once, however many passages have it.
            with closing(sqlite3.connect(data / "vouch.db")) as database:
                texts.append(database.execute("SELECT COUNT(DISTINCT text_hash) FROM vectors").fetchone()[0])
        print(
            f"| {name} | {ingests[1].report['passages']:,} | {texts[1] - texts[0]:,} "
            f"| {ingests[0].seconds:.1f} | {ingests[1].seconds:.1f} |"
        )


def formats(program: Path, work: Path) -> None:
    def prose(make: Callable[[list[str]], bytes]) -> Callable[[int], bytes]:
        return lambda count: make(paragraphs(count))

    usual: dict[str, tuple[int, str, Callable[[int], bytes]]] = {
        "pdf": (1800, "paragraphs", prose(pdf)),
        "docx": (1800, "paragraphs", prose(docx)),
        "pptx": (400, "paragraphs", prose(pptx)),
        "html": (1800, "paragraphs", prose(html)),
        "md": (1800, "paragraphs", prose(markdown)),
        "txt": (1800, "paragraphs", prose(text)),
        "jsonl": (1800, "lines", prose(json_lines)),
        "csv": (20_000, "rows", comma_separated),
        "xlsx": (20_000, "rows", xlsx),
    }
    print("| Format, without vectors | Usual size | s | CPU s | MB | Ten times: s | CPU s | MB |\n" + "|---" * 8 + "|")
    for extension, (count, unit, make) in {"one line": (1, "paragraph", prose(text)), **usual}.items():
        cells = []
        for size in (count, 10 * count):
            file = work / f"{size}.{extension if extension in usual else 'txt'}"
            file.write_bytes(make(size))
            ingested = ingest(program, work / f"data-{file.name}", file, "--no-wait")
            cells.append(f"{ingested.seconds:.1f} | {ingested.cpu_seconds:.1f} | {ingested.megabytes:.0f}")
        print(f"| {extension} | {count:,} {unit} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    benchmarks = {"sync": sync, "edit": edit, "formats": formats}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(benchmarks)} (all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(benchmarks):
        parser.error(f"there is no benchmark {min(unknown)}")
    for name in arguments.names or benchmarks:
        with tempfile.TemporaryDirectory(prefix="vouch-bench-") as work:
            benchmarks[name](arguments.program.resolve(), Path(work))
        print(f"Load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.\n", flush=True)


if __name__ == "__main__":
    main()
