"""What adding a month, or correcting a row, costs after ten years against after 14 months.

python -m benchmarks.ledger

Three accounts, about 100 rows a month, imported as one file for each account and month. Each run starts from a copy of
the store. CPU is the least of several runs, both for the whole command and for the service in a warm process.
What a new month revises depends on its rows and its place in the half-year, so the figures are means over six.
"""

import gc
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from benchmarks.sample_household import quiet_household
from pecule.periods import Month
from pecule.services.household.importing.imports import add_files
from pecule.services.household.keeping.corrections import correct
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions

LAST_MONTH = Month(2026, 11)
NEW_MONTHS = list(LAST_MONTH.plus(-5).through(LAST_MONTH))
SHORT, LONG = 14, 120
RUNS = 3
MAX_RATIO = 1.5
MAX_MEGABYTES = 200
# Each account has a household's rows, or one in so many of them.
ACCOUNTS = {"11112222": 1, "33334444": 1, "55556666": 4}

Files = list[tuple[str, bytes]]


def files_by_month() -> dict[Month, Files]:
    files: dict[Month, Files] = defaultdict(list)
    first = NEW_MONTHS[0].plus(-LONG)
    for seed, (account, step) in enumerate(ACCOUNTS.items()):
        lines = defaultdict(list)
        for date, amount, label in quiet_household(seed, first.first_day, LAST_MONTH.since(first) + 1)[::step]:
            lines[Month.of(date)].append(f"{date};{amount};{label};{account}")
        for month, rows in lines.items():
            files[month].append((f"{account}-{month}.csv", "\n".join(["Date;Montant;Libellé;Compte", *rows]).encode()))
    return files


def in_process(home: Path, work: Callable[[Wiring], object]) -> float:
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(home, copy, dirs_exist_ok=True)
        gc.collect()
        started = time.process_time()
        work(Wiring(Settings(pecule_home=Path(copy))))
        return time.process_time() - started


def as_command(home: Path, files: Files) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(home, copy, dirs_exist_ok=True)
        for name, data in files:
            Path(copy, name).write_bytes(data)
        paths = [str(Path(copy, name)) for name, _ in files]
        command = [
            sys.executable,
            "-c",
            "from pecule.cli.main import main; main()",
            "import",
            *paths,
            "--household",
            "h",
        ]
        silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        child = os.posix_spawn(sys.executable, command, os.environ | {"PECULE_HOME": copy}, file_actions=silent)
        _, status, usage = os.wait4(child, 0)
    if status:
        raise SystemExit("The import failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(months: int, new: Month, files: dict[Month, Files]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        wiring = Wiring(Settings(pecule_home=home))
        history = [file for month in new.plus(-months).through(new.previous) for file in files[month]]
        started = time.process_time()
        rows = add_files(wiring, "h", history, ReadOptions()).added
        print(f"{months} months, {rows:,} rows: first import in {time.process_time() - started:.1f} s")
        row = next(entry for entry in open_ledger(wiring, "h").recent(1) if entry.date.day > 15)

        def add(wiring: Wiring) -> None:
            add_files(wiring, "h", files[new], ReadOptions())

        def fix(wiring: Wiring) -> None:
            correct(wiring, "h", row.id, "Cadeaux", only=True)

        commands = [as_command(home, files[new]) for _ in range(RUNS)]
        return {
            "add a month, command (s)": min(seconds for seconds, _ in commands),
            "add a month, service (s)": min(in_process(home, add) for _ in range(RUNS)),
            "correct a row, service (s)": min(in_process(home, fix) for _ in range(RUNS)),
            "peak (MB)": max(megabytes for _, megabytes in commands),
        }


def means(runs: list[dict[str, float]]) -> dict[str, float]:
    return {name: mean(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    files = files_by_month()
    on_short, on_long = [], []
    for new in NEW_MONTHS:
        on_short.append(measure(SHORT, new, files))
        on_long.append(measure(LONG, new, files))
    short, long = means(on_short), means(on_long)
    for name in short:
        print(f"{name:28} {short[name]:8.3f} {long[name]:8.3f}   x{long[name] / short[name]:.2f}")
    costs = [name for name in short if name != "peak (MB)"]
    peak = max(run["peak (MB)"] for run in on_long)
    if peak > MAX_MEGABYTES or any(long[name] > MAX_RATIO * short[name] for name in costs):
        raise SystemExit(f"Past the limits: {MAX_RATIO} times, and {MAX_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
