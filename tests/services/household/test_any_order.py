"""Any order, grouping, overlap or repetition of the same files gives the same months and findings."""

import datetime as dt
import random
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pecule.periods import Month
from pecule.services.household.importing.history import undo_import
from pecule.services.household.importing.imports import import_statements
from pecule.services.household.keeping.months import stored_months
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions
from tests.ledger.bank_files import bank_file
from tests.services.household.stores import add, ofx

FIRST, LAST = Month(2025, 11), Month(2026, 5)
DAYS = (LAST.last_day - FIRST.first_day).days + 1


def life(seed):
    """The rows of two accounts: a pay that slips, transfers between them, equal purchases, a price rise."""
    chance = random.Random(seed)
    rows = {"11112222": [], "33334444": []}
    joint, own = rows.values()
    for month in FIRST.through(LAST):
        day = month.first_day
        joint.append((month.last_day + dt.timedelta(chance.choice([-2, -2, -1, 2])), "2400.00", "VIR ACME SALAIRE"))
        joint.append((day, "-800.00", "PRLV SEPA FONCIA LOYER"))
        joint.append((day.replace(day=6), "-13.49" if month < Month(2026, 4) else "-15.99", "PRLV SEPA NETFLIX"))
        joint.append((day.replace(day=9), "-300.00", "VIR INTERNE COMPTE PERSO"))
        own.append((day.replace(day=10), "300.00", "VIR INTERNE COMPTE JOINT"))
        for number in range(1, month.last_day.day + 1):
            shop = chance.choice(["LIDL", "AUCHAN", "FNAC", "ZORG"])
            chance.choice([joint, own]).append(
                (day.replace(day=number), f"-{chance.randint(100, 6000) / 100}", f"CB {shop}")
            )
            own += [(day.replace(day=number), "-1.49", "CB CAFE DU PORT")] * chance.choice([0, 0, 1, 2])
    return {account: sorted(row for row in listed if row[0] <= LAST.last_day) for account, listed in rows.items()}


def export(account, rows, start, end, as_ofx):
    first, last = (FIRST.first_day + dt.timedelta(days) for days in (start, end))
    kept = [(*row, f"{account}-{number}") for number, row in enumerate(rows) if first <= row[0] <= last]
    if as_ofx or not kept:
        return f"{start}.ofx", ofx(account, kept, period=(first, last))
    return f"{start}.csv", bank_file("".join(f"{row[0]}; {row[1]}; {row[2]}; {account}\n" for row in kept))


@st.composite
def downloads(draw):
    """A life, and files that cover it: cut anywhere, overlapping, in either format."""
    rows = life(draw(st.integers(0, 1000)))
    files = []
    for account in rows:
        cuts = sorted(draw(st.sets(st.integers(10, DAYS - 10), max_size=3)))
        for start, end in zip([0, *cuts], [*cuts, DAYS], strict=True):
            earlier = max(0, start - draw(st.sampled_from([0, 0, 1, 20, 70])))
            files.append(export(account, rows[account], earlier, end - 1, draw(st.booleans())))
    return rows, files


def figures(months):
    """Without what says where a month comes from, or names its rows."""
    left_out = {"has_rows": True, "coverage": True, "findings": {"__all__": {"transactions"}}}
    return [month.model_dump(mode="json", exclude=left_out) for month in months]


@settings(max_examples=12)
@given(downloads(), st.data())
def test_files_in_any_order_give_the_months_of_the_whole_exports(downloaded, data):
    rows, files = downloaded
    whole = [export(account, listed, 0, DAYS - 1, as_ofx=False) for account, listed in rows.items()]
    expected = import_statements(whole, ReadOptions()).months
    assert any(month.findings for month in expected)

    waiting = data.draw(st.permutations(files + data.draw(st.lists(st.sampled_from(files), max_size=2))))
    with tempfile.TemporaryDirectory() as home:
        wiring = Wiring(Settings(pecule_home=Path(home)))
        mistake = add(wiring, "2026-01-15; -999; CB ERREUR; Autre")
        while waiting:
            size = data.draw(st.integers(1, 3))
            add(wiring, *waiting[:size])
            del waiting[:size]
        undo_import(wiring, "moi", mistake.import_id)
        assert figures(stored_months(wiring, "moi")) == figures(expected)
