"""What a page of the app, or a correction of one row, costs on ten years against 14 months.

python -m benchmarks.app_pages

The household is the demo's. Each figure is the least CPU time of a whole request in seven,
the two sizes taking turns.
"""

import gc
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from pecule.settings import Settings
from pecule.web.demo import fill_demo
from tests.web.support import NAME, NOW, Site

ROUNDS = 7
LIMIT = 1.5
PAGES = [
    *("/", "/bilan", "/a-verifier", "/operations", "/operations?q=lidl", "/operations?mois=2026-11", "/historique"),
    *("/echeances", "/objectifs", "/questions?q=restos+depuis+juin", "/comptes", "/imports", "/reglages"),
]


def requests_on(home, months):
    site = Site(Settings(pecule_home=home))
    fill_demo(site.wiring, NAME, NOW.date(), months)
    row = f"/operations/{site.rows('NETFLIX')[-2].id}"
    categories = cycle(["Loisirs", "Abonnements"])
    requests = {path: lambda path=path: site.get(path) for path in PAGES}
    requests["one row's page"] = lambda: site.get(row)
    requests["correcting one row"] = lambda: site.client.post(
        row, data={"categorie": next(categories)}, follow_redirects=False
    )
    return requests


def milliseconds(request):
    gc.collect()
    start = time.process_time()
    answer = request()
    spent = time.process_time() - start
    if answer.status_code not in (200, 303):
        sys.exit(f"{answer.url} answered {answer.status_code}.")
    return spent * 1000


def main():
    ratios = []
    with TemporaryDirectory() as folder:
        short, long = (requests_on(Path(folder, str(months)), months) for months in (14, 120))
        print(f"{'CPU ms':34}{'14 months':>10}{'10 years':>10}{'ratio':>7}")
        for name in short:
            # The first round loads code and stores the advice.
            rounds = [(milliseconds(short[name]), milliseconds(long[name])) for _ in range(ROUNDS + 1)][1:]
            on_short, on_long = (min(times) for times in zip(*rounds, strict=True))
            ratios.append(on_long / on_short)
            print(f"{name:34}{on_short:10.0f}{on_long:10.0f}{ratios[-1]:7.2f}")
    if max(ratios) > LIMIT:
        sys.exit(f"A request costs more than {LIMIT} times as much on ten years.")


if __name__ == "__main__":
    main()
