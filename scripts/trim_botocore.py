"""Cut botocore's data down to the services that the functions call. Every cold start lists and parses what is left."""

import gzip
import json
import shutil
import sys
from pathlib import Path
from typing import Any

SERVICES = {"dynamodb", "scheduler", "ssm"}


def trim(data: Path) -> None:
    for folder in data.iterdir():
        if folder.is_dir() and folder.name not in SERVICES:
            shutil.rmtree(folder)

    for file in data.glob("*/*/service-2.json.gz"):
        model = json.loads(gzip.decompress(file.read_bytes()), object_hook=_without_documentation)
        file.write_bytes(gzip.compress(json.dumps(model).encode(), mtime=0))

    endpoints = json.loads((data / "endpoints.json").read_bytes())
    for partition in endpoints["partitions"]:
        partition["services"] = {name: own for name, own in partition["services"].items() if name in SERVICES}
    (data / "endpoints.json").write_text(json.dumps(endpoints))


def _without_documentation(node: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in node.items() if not (name == "documentation" and isinstance(value, str))}


if __name__ == "__main__":
    trim(Path(sys.argv[1]))
