"""An invented household to look around: a couple with one child, whose statements end yesterday."""

import datetime as dt
import random
from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.profile import Profile, SavingsGoal
from pecule.ledger.transactions import AccountKind, Balance, Statement, Transaction
from pecule.periods import ONE_DAY, Month, Period
from pecule.services.household.importing.imports import add_statements
from pecule.services.household.records import change_settings
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings

FULL_MONTHS = 14
JOINT, PERSONAL, SAVINGS = "Compte joint", "Compte personnel", "Livret A"
# Each account's kind and opening balance.
ACCOUNTS: dict[str, tuple[AccountKind, int]] = {
    JOINT: ("current", 3000),
    PERSONAL: ("current", 320),
    SAVINGS: ("savings", 3500),
}
# Each month, the joint account keeps this much at its lowest: the savings account takes or gives the difference.
CUSHION = 450

# Day, label, amount.
MONTHLY = [
    (2, "COTISATION OFFRE GROUPEE", -8.9),
    (3, "PRLV SEPA NEXITY LOYER", -985),
    (5, "PRLV SEPA EDF CLIENTS PARTICULIERS", -112),
    (5, "PRLV SEPA MAIF", -38.42),
    (6, "PRLV SEPA HARMONIE MUTUELLE", -96.3),
    (9, "VIR SEPA MME HELENE ROUSSEL", -240),
    (10, "PRLV SEPA FREE MOBILE", -19.99),
    (12, "PRLV SEPA BASIC FIT FRANCE", -29.99),
    (14, "PAIEMENT CB NETFLIX.COM", -14.99),
    (15, "PRLV SEPA REGIE CANTINE SCOLAIRE", -74),
    (20, "PRLV SEPA COMPAGNIE DES EAUX VEOLIA", -31),
    (27, "PRLV SEPA SFR MOBILE", -15.99),
    (27, "PAIEMENT CB DISNEY PLUS", -10.99),
]
SALARIES = [("VIR SEPA ATELIERS DU VAL SALAIRE", 2740), ("VIR SEPA CLINIQUE DES TILLEULS SALAIRE", 1930)]
# Account, purchases a month, usual price, shops.
HABITS = [
    (JOINT, 5, 98, ["E.LECLERC", "SUPER U", "LIDL"]),
    (JOINT, 4, 16, ["CARREFOUR CITY", "BIOCOOP", "PICARD"]),
    (JOINT, 7, 5, ["BOULANGERIE DU MARCHE"]),
    (JOINT, 2, 58, ["TOTAL ACCESS", "ESSO EXPRESS"]),
    (JOINT, 1, 14, ["PHARMACIE DU PONT"]),
    (JOINT, 5, 41, ["CREPERIE DES DUCS", "LE BISTROT DU QUAI", "UBER *EATS", "SUSHI SHOP"]),
    (JOINT, 3, 34, ["PATHE", "DECATHLON", "CULTURA"]),
    (JOINT, 2, 52, ["KIABI", "ZARA", "VINTED"]),
    (JOINT, 3, 36, ["AMAZON PAYMENTS", "ACTION", "IKEA"]),
    (JOINT, 1, 46, ["SARL KERLOA"]),
    (PERSONAL, 6, 12, ["BRIOCHE DOREE", "CAFE DES HALLES", "MCDONALDS"]),
    (PERSONAL, 2, 34, ["LIBRAIRIE DU PASSAGE", "SEPHORA"]),
]
# Month of the year, day, label, amount.
YEARLY = [
    (7, 6, "PAIEMENT CB AIRBNB", -840),
    (8, 4, "PAIEMENT CB SNCF CONNECT", -186),
    (12, 12, "PAIEMENT CB KING JOUET", -118.5),
]
# Months ago, day, label, amount: what there is to find.
LATELY = [
    (13, 16, "PRLV SEPA MACIF COTISATION ANNUELLE AUTO", -398.2),
    (1, 16, "PRLV SEPA MACIF COTISATION ANNUELLE AUTO", -412.8),
    (3, 18, "CHEQUE 4410027", -260),
    (2, 11, "PRLV SEPA ALMA DARTY ECHEANCE 1/4", -137.25),
    (1, 11, "PRLV SEPA ALMA DARTY ECHEANCE 2/4", -137.25),
    (0, 11, "PRLV SEPA ALMA DARTY ECHEANCE 3/4", -137.25),
    (1, 14, "PAIEMENT CB FNAC", -79.9),
    (1, 14, "PAIEMENT CB FNAC", -79.9),
    (1, 19, "VIR INST M THOMAS GUILLOU", 65),
    (1, 21, "PAIEMENT CB BRASSERIE FELIX", -96.5),
    (1, 23, "PAIEMENT CB DELIVEROO", -43.6),
]


def fill_demo(wiring: Wiring, name: str, today: dt.date, months: int = FULL_MONTHS) -> None:
    add_statements(wiring, name, demo_statements(today, months))
    car = SavingsGoal(
        name="Changer de voiture", amount=Decimal(12000), date=Month.of(today).plus(14).last_day, saved=Decimal(3500)
    )
    profile = Profile(adults=2, children=1, status="employee", overdraft=Decimal(400))
    change_settings(wiring, name, HouseholdSettings(profile=profile, goals=[car]))


def demo_statements(today: dt.date, months: int = FULL_MONTHS) -> list[Statement]:
    this_month = Month.of(today)
    period = Period(this_month.plus(-months).first_day, today - ONE_DAY)
    # Whatever the day, the next pay is a week or two ahead.
    payday = min(max((today + dt.timedelta(12)).day, 4), 26)
    rows: list[Transaction] = []
    for month in Month.of(period.start).through(this_month):
        rows += _month(month, this_month.since(month))
        rows += [_row(JOINT, month, payday, label, amount) for label, amount in SALARIES]
        before_payday = _balance(JOINT, rows, month.first_day.replace(day=payday - 1))
        spare = (min(before_payday, _balance(JOINT, rows, month.last_day)) - CUSHION) // 50 * 50
        if spare:
            rows += _transfer(month, 1, spare, SAVINGS, "VIR VERS LIVRET A" if spare > 0 else "VIR DEPUIS LIVRET A")
    rows.sort(key=lambda row: row.date)
    return [_statement(account, rows, period) for account in ACCOUNTS]


def _month(month: Month, months_ago: int) -> Iterator[Transaction]:
    chance = random.Random(month.ordinal)
    for day, label, amount in MONTHLY:
        yield _row(JOINT, month, day, label, amount)
    yield _row(JOINT, month, 8, "PRLV SEPA BOUYGUES TELECOM BBOX", -39.99 if months_ago <= 2 else -34.99)
    yield _row(PERSONAL, month, 18, "PAIEMENT CB SPOTIFY", -12.14)
    yield from _transfer(month, 1, Decimal(170), PERSONAL, "VIR PERMANENT VERS COMPTE PERSONNEL")
    yield from _transfer(month, 4, Decimal(750), SAVINGS, "VIR PERMANENT VERS LIVRET A")
    for account, times, price, shops in HABITS:
        days_apart = month.last_day.day / times
        for turn in range(times):
            day = 1 + int((turn + chance.random()) * days_apart)
            paid = price * chance.lognormvariate(0, 0.3)
            yield _row(account, month, day, f"PAIEMENT CB {chance.choice(shops)}", -paid)
    for number, day, label, amount in YEARLY:
        if number == month.number:
            yield _row(JOINT, month, day, label, amount)
    for when, day, label, amount in LATELY:
        if when == months_ago:
            yield _row(JOINT, month, day, label, amount)


def _transfer(month: Month, day: int, amount: Decimal, to: str, label: str) -> list[Transaction]:
    return [_row(JOINT, month, day, label, -amount), _row(to, month, day, "VIR COMPTE JOINT", amount)]


def _row(account: str, month: Month, day: int, label: str, amount: float | Decimal) -> Transaction:
    kind, _ = ACCOUNTS[account]
    return Transaction(month.first_day.replace(day=day), Decimal(f"{amount:.2f}"), label, account, account_kind=kind)


def _balance(account: str, rows: list[Transaction], day: dt.date) -> Decimal:
    _, opening = ACCOUNTS[account]
    return sum((row.amount for row in rows if row.account == account and row.date <= day), Decimal(opening))


def _statement(account: str, rows: list[Transaction], period: Period) -> Statement:
    own = tuple(row for row in rows if row.account == account and row.date in period)
    balances = tuple(
        Balance(account, day, _balance(account, rows, day)) for day in (period.start - ONE_DAY, period.end)
    )
    return Statement(f"{account} (exemple)", own, currency="EUR", balances=balances, period=period, layout="demo")
