"""How often the judge agrees with model-labelled rulings. Run with -s to see the score."""

import ast
import csv
from pathlib import Path

from gamenight.content.judge import is_right
from tests.outside import outside


def table():
    with Path(__file__).with_name("judge_cases.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def agrees(case):
    ruling = is_right(
        case["guess"],
        tuple(case["answers"].split("|")),
        typos=case["mode"] != "exact",
        spelling=case["mode"] == "spelling",
        rivals=lambda: case["rivals"].split("|"),
    )
    return ruling == {"right": True, "wrong": False}[case["ruling"]]


def test_the_judge_agrees_with_98_percent_of_the_table():
    cases = table()
    misses = ["  ".join(case.values()) for case in cases if not agrees(case)]
    print(f"agreed with {len(cases) - len(misses)} of {len(cases)}", *misses, sep="\n")
    assert len(cases) >= 300
    assert len(misses) <= 0.02 * len(cases)


def test_the_judge_agrees_with_every_baseline_case():
    script = ast.parse(outside("bench/red_baseline.py").read_text(encoding="utf-8"))
    (cases,) = [
        ast.literal_eval(node.value)
        for node in script.body
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "ANSWER_CASES"
    ]
    assert len(cases) == 26
    assert [
        guess for _, answers, guess, right in cases if is_right(guess, tuple(answers)) != right
    ] == []


def test_the_quick_path_for_ascii_changes_no_ruling():
    for case in table():
        slow = case | {"guess": case["guess"] + "\N{NO-BREAK SPACE}"}
        assert agrees(slow) == agrees(case), case
