"""How soon one edited passage can be found, against indexing everything again."""

import shutil
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import libraries
from benchmarks.timing import milliseconds, report
from judge.desk.editing import Edit, editable, latest_revision
from judge.service import Service

EDITS = 7
MARKER = "zarigüeya"


def save(service: Service, unit_id: str) -> None:
    """Up to the new library, which the page after the save waits for."""
    library = service.library()
    unit = editable(library, unit_id, "es")
    edit = Edit(replace(unit, text=f"{unit.text}\n\n{MARKER}"), latest_revision(library, unit_id, "es"))
    service.editor.save(library, [edit], "benchmark")
    service.library()


def find(service: Service, unit_id: str) -> None:
    assert unit_id in [hit.unit.id for hit in service.search_engine().search(MARKER).hits]


def index_files(data_dir: Path) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in data_dir.glob("index/*/*")}


def measure(data_dir: Path) -> bool:
    with libraries.open_service(data_dir) as service:
        service.search_engine()
        before = index_files(data_dir)
        passages = [unit.id for unit in service.library().sources() if unit.kind == "passage" and unit.lang == "es"]
        times = [[milliseconds(partial(step, service, each)) for step in (save, find)] for each in passages[-EDITS:]]
    saving, finding = map(median, zip(*times, strict=True))
    print(f"  saved in {saving:.0f} ms, and found {finding:.0f} ms later")
    return report("  index files written again", len(before.items() - index_files(data_dir).items()), at_most=0)


def main() -> bool:
    results = []
    for passages in (0, libraries.SIZES[-1]):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(libraries.data_dir(passages), folder, dirs_exist_ok=True)
            print(libraries.describe(passages))
            results.append(measure(Path(folder)))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
