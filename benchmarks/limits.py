"""Each stated limit, just inside and just past it, under Lambda's 1,024 MB and 29 s (files: 2,048 MB and 120 s).

python -m benchmarks.limits [NAME...]
"""

import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from benchmarks import growth
from tests.providers.wire import closed_port
from tests.statements.bank.pdf.test_pdf_files import CLOSING, HEADER, OPENING, drawn
from tests.statements.bank.test_older_formats import ods, ods_row
from tests.support.lambda_events import http_event
from tests.support.months import month, request
from tests.support.template import ROOT

HANDLER = """
import json, sys
from advisor.handler import lambda_handler
from tests.support.lambda_events import Context
answer = lambda_handler(json.load(open(sys.argv[1])), Context())
sys.exit(0 if answer["statusCode"] == 200 else f'{answer["statusCode"]} {answer["body"]}')
"""


def history(count):
    months = [
        month(n % 12 + 1, year=2000 + n // 12, breakdown={f"c{k}": k for k in range(500)}) for n in range(count + 1)
    ]
    return http_event("POST", "/advice", request(*months))


def categories(count):
    months = (month(n, breakdown={f"{k} {'loisirs ' * 24}": k + n for k in range(count)}) for n in (9, 10, 11))
    return http_event("POST", "/advice", request(*months))


def repeated(make, key, count, **constant):
    event = make(1)
    body = json.loads(event["body"])
    items = [
        body[key][n % len(body[key])] | {name: f"{value}{n}" for name, value in constant.items()} for n in range(count)
    ]
    return event | {"body": json.dumps(body | {key: items}, separators=(",", ":"))}


def rows(count):
    lines = (f"{n % 28 + 1:02}/{n // 28 % 12 + 1:02}/2026;CB {n % 977};-{n % 90},50\n" for n in range(count))
    return ("Date;Libellé;Montant\n" + "".join(lines)).encode()


def workbook_bomb(size):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return buffer.getvalue()


def entity_bomb(levels):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "x"}">' for n in range(levels))
    return f"<!DOCTYPE d [{entities}]><Document><BkToCstmrStmt>&e{levels - 1};</BkToCstmrStmt></Document>".encode()


def pdf(pages):
    paid = ((40, "14/09"), (100, "CB BIOCOOP NANTES"), (470, "42,10", "right"))
    refunded = ((40, "15/09"), (100, "AVOIR BIOCOOP NANTES"), (550, "42,10", "right"))
    page = [None, HEADER, *[paid, refunded] * 24]
    return drawn(HEADER, OPENING, *page * (pages - 1), (CLOSING[0], OPENING[1]))


def mt940(count):
    entries = ":61:260914D1,NMSCNONREF\n:86:CB BIOCOOP\n" * count
    return f":20:A\n:25:1\n:60F:C260831EUR{count},\n{entries}:62F:C260930EUR0,\n".encode()


def cfonb(count):
    first, movement, *_, last = (ROOT / "tests/statements/bank/layouts/cfonb.txt").read_bytes().splitlines(True)
    return first + movement * count + last


# A name, a maker, a size that must be answered (or None), and one that must be refused.
CASES = [
    ("history", history, 600, 601),
    ("categories", categories, 500, 501),
    ("insights", lambda count: repeated(growth.insights, "transactions", count), 20_000, 20_001),
    ("cash-transactions", lambda count: repeated(growth.cash, "transactions", count), 60_000, 100_001),
    ("cash-invoices", lambda count: repeated(growth.cash, "invoices", count, id="i"), 20_000, 20_001),
    ("cards", lambda count: repeated(growth.cards, "wallet", count, card_id="c", card_name="Card "), 100, 101),
    ("statement-route", lambda count: http_event("POST", "/statements", rows(count)), 30_000, 30_001),
    ("file-rows", rows, 249_000, 250_001),
    ("file-bytes", lambda size: b"a;b\n" * (size // 4), None, 50_000_004),
    ("file-columns", lambda count: rows(1) + b";" * count, None, 20_000_000),
    ("file-zip", workbook_bomb, None, 500_000_000),
    ("file-pdf-pages", pdf, 300, 301),
    ("file-pdf-bytes", lambda size: b"%PDF-1.4" + bytes(size), None, 20_000_000),
    ("file-ods", lambda count: ods(ods_row(*[("float", 1)] * 250, repeated=count)), None, 1_000_000),
    ("file-mt940", mt940, 30_000, 250_001),
    ("file-cfonb", cfonb, 30_000, 250_001),
    ("file-xml", entity_bomb, None, 12),
]


def attempt(given, folder, ollama_url):
    is_file = isinstance(given, bytes)
    path = folder / "input"
    path.write_bytes(given if is_file else json.dumps(given).encode())
    megabytes, seconds = (2048, 120) if is_file else (1024, 29)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    command = (
        [Path(sys.executable).with_name("pecule"), "import", path] if is_file else [sys.executable, "-c", HANDLER, path]
    )
    environment = {
        "PYTHONPATH": f"{ROOT}:{ROOT / 'functions'}",
        "PECULE_HOME": str(folder),
        "OLLAMA_BASE_URL": ollama_url,
    }
    before = os.times()
    ended = subprocess.run(
        command, env=environment, preexec_fn=cap, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    spent = sum(os.times()[2:4]) - sum(before[2:4])
    return ended.returncode, ended.stderr.strip(), spent


def main(names):
    failures = 0
    for name, make, inside, past in (case for case in CASES if not names or case[0] in names):
        for size in filter(None, (inside, past)):
            with tempfile.TemporaryDirectory() as folder, closed_port() as url:
                code, message, seconds = attempt(make(size), Path(folder), url)
            holds = code == 0 if size == inside else message.startswith(("413", "pecule:"))
            failures += not holds
            verdict = f"{'ok  ' if holds else 'FAIL'} {message[:130] or code or 'answered'}"
            print(f"{name:18}{size:>12,}{seconds:6.1f} s  {verdict}", flush=True)
    return failures


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
