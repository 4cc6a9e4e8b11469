#!/usr/bin/env python3
"""Fits the gate's weights on the `calibrate` splits of question sets, and writes them into the source.

usage: bench/fit_gate.py WORK_FOLDER SET_FOLDER...

Run it from the checkout, after `./run build`. The sets in bench/ are always used, both whole and cut into libraries
of a few documents. Measurements are kept in WORK_FOLDER: delete its `cases` after a change to search or signals.
"""

import json
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Row = dict[str, Any]

OWN_SETS = {Path("bench/handbooks"): 6, Path("bench/manuals"): 2}  # With the documents in one small library.
ANSWER_AT = 0.7
OUTPUT = Path("src/judgement/gate/shipped_weights.hpp")


@dataclass(frozen=True)
class Prior:
    """What is believed of a weight before the data: its sign (0 for either), likely value and spread."""

    sign: int
    mean: float = 0
    spread: float = 1


UP, DOWN, FREE = Prior(1), Prior(-1), Prior(0)
UP_BY_SHARE = Prior(1, spread=3)  # For a signal whose whole range is about 1.
RULES_OUT = Prior(-1, mean=-3, spread=0.7)  # Too rare to be fitted freely, and nearly always fatal.

FACTORS = {
    "kOnSubject": {
        "passage_logit": UP,
        "passage_logit_by_length": DOWN,
        "sentence_beats_passage": UP,
        "passage_likeness": UP_BY_SHARE,
        "likeness_lead_over_field": Prior(1, spread=6),
        "lead_over_rival": UP,
        "keyword_lead_over_rival": UP_BY_SHARE,
        "keyword_lead_over_field": UP_BY_SHARE,
        "words_found": UP_BY_SHARE,
        "title_named": UP,
        "row_named": Prior(1, mean=2, spread=0.3),  # No set has tables, so the priors of rows stand.
        "second_hop": UP,
        "question_length": FREE,
        "chinese": FREE,
        "other_language": FREE,
        "other_language_logit": UP,
    },
    "kAnswers": {
        "sentence_logit": UP,
        "quotation_likeness": UP_BY_SHARE,
        "point_likeness": UP_BY_SHARE,
        "point_quoted": UP_BY_SHARE,
        "only_introduces": Prior(-1, spread=3),
        "names_missing": DOWN,
        "negation_missing": DOWN,
        "opposite_found": Prior(-1, mean=-1.5),
        "variant_missing": Prior(-1, mean=-1.5),
        "row_named": Prior(1, mean=1, spread=0.3),
        "row_missing": RULES_OUT,
        "code_missing": RULES_OUT,
        "focus_missing": RULES_OUT,
        "figure_missing": RULES_OUT,
        "question_length": FREE,
        "yes_or_no": FREE,
        "other_language": FREE,
    },
}

# Sets differ in how many questions are traps and how complete their labels are. Each gets a bias of its own while
# fitting, with this spread, so that the weights learn what tells answers apart within a set.
SET_SPREAD = 0.35
CASES_A_SET_COUNTS_AS = 150


@dataclass
class Cases:
    name: str
    signals: list[dict[str, float]]
    right: Array
    answerable: int
    weight: float


def read_lines(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_lines(path: Path, rows: list[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def measure(folder: Path, work: Path) -> list[Row]:
    """Asks every question with the gate open, so that each has a quotation and its signals."""
    cases = work / "cases" / f"{folder.name}.jsonl"
    if not cases.exists():
        write_lines(work / "data/policy/open.json", [{"gate": {"answer_at": 0}}])
        cases.parent.mkdir(exist_ok=True)
        places = ["--data", work / "data", "--work", work / "libraries" / folder.name, "--cases", cases]
        subprocess.run(
            ["build/vouch", "eval", folder, "--split", "calibrate", "--clients", "2", *map(str, places)],
            check=True,
            capture_output=True,
        )
    return [row for row in read_lines(cases) if row["result"]["evidence"]]


def measure_small_libraries(folder: Path, whole: list[Row], size: int, work: Path) -> list[Row]:
    """A newcomer's library has a few documents, and so no rivals for a passage to stand out from."""
    chance = random.Random(1)
    documents = read_lines(folder / "corpus.jsonl")
    chance.shuffle(documents)
    rows = []
    for start in range(0, len(documents), size):
        library = documents[start : start + size]
        ids = {document["_id"] for document in library}
        nearest = [(row, (row["evidence"] or [row["result"]["evidence"][0]["document_id"]])[0]) for row in whole]
        own = [row for row, document in nearest if document in ids]
        foreign = chance.sample([row for row, document in nearest if document not in ids], len(own) // 4)
        questions = own + [{**row, "answerable": False, "evidence": []} for row in foreign]
        if own:
            small = work / "small" / f"{folder.name}-{start}"
            write_lines(small / "corpus.jsonl", library)
            write_lines(small / "questions.jsonl", [{**row, "result": None} for row in questions])
            rows += measure(small, work)
    return rows


def label(name: str, rows: list[Row], *, by_span: bool) -> Cases:
    """Right means citing a gold document and, in our own sets, quoting a gold span."""

    def is_right(row: Row) -> bool:
        result = row["result"]
        holds_span = any(span in result["answer"] for span in row["answers"])
        return result["evidence"][0]["document_id"] in row["evidence"] and (holds_span or not by_span)

    signals = [row["result"]["trace"]["rounds"][0]["signals"] for row in rows]
    right = np.array([is_right(row) for row in rows], dtype=np.float64)
    return Cases(name, signals, right, sum(row["answerable"] for row in rows), CASES_A_SET_COUNTS_AS / len(rows))


def columns(priors: dict[str, Prior], cases: Cases) -> Array:
    return np.array([[signals.get(name, 0) for name in priors] + [1] for signals in cases.signals])


def sigmoid(values: Array) -> Array:
    return 1 / (1 + np.exp(-values))


def fit(sets: list[Cases]) -> list[Array]:
    """Each factor's weights and then its bias, by projected Adam on the log posterior."""
    right = np.concatenate([cases.right for cases in sets])
    weight = np.concatenate([np.full(len(cases.right), cases.weight) for cases in sets])
    which_set = np.repeat(np.eye(len(sets)), [len(cases.right) for cases in sets], axis=0)
    inputs = [
        np.hstack([np.vstack([columns(priors, cases) for cases in sets]), which_set]) for priors in FACTORS.values()
    ]
    biases = [Prior(0, spread=10)] + [Prior(0, spread=SET_SPREAD)] * len(sets)
    priors = [prior for factor in FACTORS.values() for prior in [*factor.values(), *biases]]
    sign, mean, spread = np.array([(prior.sign, prior.mean, prior.spread) for prior in priors]).T
    values, momentum, scale = mean.copy(), np.zeros(len(mean)), np.zeros(len(mean))
    steps = 3000
    for step in range(steps):
        parts = np.split(values, [inputs[0].shape[1]])
        chances = [sigmoid(x @ part) for x, part in zip(inputs, parts, strict=True)]
        both = chances[0] * chances[1]
        error = weight * (both - right) / (1 - both + 1e-9)
        gradient = np.concatenate([x.T @ (error * (1 - chance)) for x, chance in zip(inputs, chances, strict=True)])
        gradient += (values - mean) / spread**2
        momentum, scale = 0.9 * momentum + 0.1 * gradient, 0.99 * scale + 0.01 * gradient**2
        values -= 0.05 * (1 - step / steps) * momentum / (np.sqrt(scale) + 1e-8)
        values[values * sign < 0] = 0
    return [part[: -len(sets)] for part in np.split(values, [inputs[0].shape[1]])]


def summary(model: list[Array], cases: Cases) -> str:
    on_subject, answers = (
        sigmoid(columns(priors, cases) @ part) for priors, part in zip(FACTORS.values(), model, strict=True)
    )
    confidence = on_subject * answers
    given = cases.right[confidence >= ANSWER_AT]
    auroc = np.mean(confidence[cases.right == 1][:, None] > confidence[cases.right == 0])
    return f"coverage {given.sum() / cases.answerable:.2f} wrong {1 - given.mean():.2f} auroc {auroc:.2f}"


def source_of(model: list[Array]) -> str:
    text = (
        "// Written by bench/fit_gate.py.\n#pragma once\n\n#include <array>\n\n"
        '#include "judgement/gate/confidence.hpp"\n\nnamespace vouch::gate {\n'
    )
    for (name, priors), part in zip(FACTORS.items(), model, strict=True):
        weights = "".join(f'    {{"{signal}", {value:.2f}}},\n' for signal, value in zip(priors, part, strict=False))
        text += f"\ninline constexpr auto {name}Weights = std::to_array<Weight>({{\n{weights}}});\n"
        text += f"inline constexpr Factor {name}{{.bias = {part[-1]:.2f}, .weights = {name}Weights}};\n"
    return text + "\n}  // namespace vouch::gate\n"


def main(work: Path, *folders: Path) -> None:
    sets = [label(folder.name, measure(folder, work), by_span=False) for folder in folders]
    for folder, size in OWN_SETS.items():
        whole = measure(folder, work)
        sets.append(label(folder.name, whole, by_span=True))
        sets.append(label(f"{folder.name}/small", measure_small_libraries(folder, whole, size, work), by_span=True))
    model = fit(sets)
    for cases in sets:
        without = fit([other for other in sets if other.name.split("/")[0] != cases.name.split("/")[0]])
        print(f"{cases.name:16} {summary(model, cases)} | left out: {summary(without, cases)}")
    OUTPUT.write_text(source_of(model))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
