"""Time and memory of `pecule import --json` on 10,000 and 100,000 rows, and false alarms on quiet households.

python -m benchmarks.imports
"""

import datetime as dt
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.sample_household import as_csv, quiet_household
from pecule.services.household.importing.imports import import_statements
from pecule.statements.bank.options import ReadOptions

SIZES = (10_000, 100_000)
MAX_RATIO = 12
MAX_MEGABYTES = 500
ROWS_A_MONTH = 45
QUIET_HOUSEHOLDS = 200
# Rows grow either by putting more households in the same two years, or by giving twenty of them more years.
SHAPES = {"denser": lambda rows: 24, "longer": lambda rows: rows // (20 * ROWS_A_MONTH) + 1}


def statement(rows: int, months: int) -> str:
    households = range(rows // (months * ROWS_A_MONTH) + 2)
    merged = [row for seed in households for row in quiet_household(seed, dt.date(2016, 1, 1), months)]
    return as_csv(sorted(merged[:rows], key=lambda row: row[0]))


def measure(path: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of the whole command."""
    command = [sys.executable, "-c", "from pecule.cli.main import main; main()", "import", "--json", str(path)]
    silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=silent), 0)
    if status:
        raise SystemExit("The import failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def scales(shape: str, folder: Path) -> bool:
    figures = []
    for rows in SIZES:
        path = folder / f"{rows}.csv"
        path.write_text(statement(rows, SHAPES[shape](rows)), encoding="utf-8")
        figures.append(measure(path))
        print(f"{shape}: {rows:7,} rows in {figures[-1][0]:5.1f} s, {figures[-1][1]:3.0f} MB")
    ratio = figures[1][0] / figures[0][0]
    print(f"{shape}: {ratio:.1f} times the time (at most {MAX_RATIO})")
    return ratio <= MAX_RATIO and figures[1][1] < MAX_MEGABYTES


def false_alarms() -> None:
    alarms: Counter[str] = Counter()
    for seed in range(1000, 1000 + QUIET_HOUSEHOLDS):
        file = as_csv(quiet_household(seed, dt.date(2025, 1, 1), 12)).encode()
        months = import_statements([("quiet.csv", file)], ReadOptions()).months
        alarms.update(found.kind for month in months for found in month.findings if found.kind != "recurring")
    print(f"{alarms.total()} alarms in {QUIET_HOUSEHOLDS * 12:,} quiet months: {dict(alarms)}")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        passed = [scales(shape, Path(folder)) for shape in SHAPES]
    false_alarms()
    return int(not all(passed))


if __name__ == "__main__":
    raise SystemExit(main())
