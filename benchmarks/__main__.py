"""Run the benchmarks, or those that are named, and print their figures as Markdown."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import tests.conftest  # noqa: F401  it sets dummy AWS keys and a loopback endpoint
from benchmarks import against_bolt, bill, growth, load, units
from tests.support.ministack import MiniStack

PARTS = ("bolt", "units", "growth", "load", "bill")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print(f"Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores\n")
    print("| Measure | Figure | Target |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        with MiniStack(folder):
            for name, part in {"bolt": against_bolt, "units": units, "growth": growth}.items():
                _print(part.measure() if name in parts else [])
        _print(load.measure(Path(folder)) if "load" in parts else [])
    if "bill" in parts:
        print("", *bill.rows(), sep="\n")


def _print(figures):
    for figure in figures:
        print(figure.row(), flush=True)


main()
