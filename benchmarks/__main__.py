"""Run the benchmarks, or those that are named, and print their figures as Markdown."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import tests.conftest  # noqa: F401  it sets dummy AWS keys and a loopback endpoint
from benchmarks import against_bolt, bill, bystander, extremes, growth, load, posts, units
from tests.support.ministack import MiniStack

PARTS = ("bolt", "units", "growth", "load", "bystander", "extremes", "posts", "bill")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=5, help="how often `bolt` runs each contender")
    arguments = parser.parse_args()
    parts = arguments.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print(f"Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores\n")
    print("| Measure | Figure | Target |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        if {"bolt", "growth"} & set(parts):
            with MiniStack(folder) as aws:
                _print(against_bolt.measure(aws, arguments.rounds) if "bolt" in parts else [])
                _print(growth.measure(aws) if "growth" in parts else [])
        _print(units.measure() if "units" in parts else [])
        _print(load.measure(Path(folder)) if "load" in parts else [])
        _print(bystander.measure(Path(folder, "bystander")) if "bystander" in parts else [])
    _print(extremes.measure() if "extremes" in parts else [])
    _print(posts.measure() if "posts" in parts else [])
    if "bill" in parts:
        print("", *bill.rows(), sep="\n")


def _print(figures):
    for figure in figures:
        print(figure.row(), flush=True)


main()
