"""Damages bank files at random, and reports any that the reader crashes on or is slow to answer.

python -m benchmarks.fuzz_statements tests/statements/bank/layouts --seconds 60
"""

import argparse
import csv
import io
import random
import re
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import openpyxl
from reportlab import rl_config

from pecule.errors import PeculeError
from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement
from tests.statements.bank.pdf.accounts import random_account
from tests.statements.bank.pdf.banks import BANKS
from tests.statements.bank.test_older_formats import SEPTEMBER, ods

SLOW_SECONDS = 2
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t;,|\"'<>&^!-+(). 09\x00\xff"),
    *(
        text.encode()
        for text in ("−", "€", "²", "٣", "İ", "\u202e", "1e999", "1E+99", "9" * 30, "NaN", "-1", "99999999")
    ),
    *(b"31/02/2026", b"9999-12-31", b"0000-00-00", b"Solde", b"Total", b"Date", b"Debit", b"Net", b"sep=\n", b"&#0;"),
]
OPTIONS = [
    *[ReadOptions()] * 8,
    ReadOptions(date_order="mdy"),
    ReadOptions(date_column=1, amount_column=1),
    ReadOptions(date_column=2, label_column=1, debit_column=3),
    ReadOptions(credit_column="Montant", label_column=4),
]


def damaged(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 5)):
        parts = re.split(rng.choice([rb"(\n)", rb"([;,\t\n<>\"])", rb"(\d+)"]), data)
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        piece, part = rng.choice(PIECES), parts[here]
        repeated = rng.choice([piece, part[:40]]) * rng.choice([2, 2, 2, 300, 5000])
        parts[here] = rng.choice([b"", piece, part + piece, parts[there], part[: len(part) // 2], repeated])
        data = b"".join(parts)
    return data


def as_workbook(data: bytes) -> bytes:
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(data.decode(errors="replace")), delimiter=";"):
        book.active.append(
            [float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+,\d+", cell) else cell for cell in row]
        )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def damaged_inside(workbook: bytes, rng: random.Random) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(file, "w") as new:
        target = rng.choice([name for name in old.namelist() if re.match(r"xl/(?!theme)|content", name)])
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name), rng) if name == target else old.read(name))
    return file.getvalue()


def drawn_pdfs(rng: random.Random) -> list[bytes]:
    """Left uncompressed, so that damage changes their words and their places too."""
    rl_config.pageCompression = 0
    return [bank(random_account(rng, 4)) for bank in BANKS]


def failure(data: bytes, options: ReadOptions) -> str | None:
    started = time.process_time()
    try:
        read_statement(data, "fuzz", options)
    except PeculeError:
        pass
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in the xlsx library is not an Exception.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return "slow" if time.process_time() - started > SLOW_SECONDS else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    samples = [path.read_bytes() for path in sorted(arguments.folder.iterdir())]
    samples += [as_workbook(sample) for sample in samples if sample.startswith(b"Date;")] * 3
    rng, found, runs = random.Random(arguments.seed), set(), 0
    samples += [ods(SEPTEMBER), *drawn_pdfs(rng), *drawn_pdfs(rng)]
    deadline = time.monotonic() + arguments.seconds
    while time.monotonic() < deadline:
        sample, options = rng.choice(samples), rng.choice(OPTIONS)
        data = damaged_inside(sample, rng) if sample.startswith(b"PK") and rng.random() < 0.8 else damaged(sample, rng)
        runs += 1
        if (problem := failure(data, options)) and problem not in found:
            found.add(problem)
            with tempfile.NamedTemporaryFile(prefix="pecule-fuzz-", delete=False) as kept:
                kept.write(data)
            print(f"{problem}: {kept.name} {options.model_dump(exclude_none=True)}", flush=True)
    print(f"{runs:,} damaged files, {len(found)} kinds of failure")
    return int(bool(found))


if __name__ == "__main__":
    raise SystemExit(main())
