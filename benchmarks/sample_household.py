"""An invented French household's bank statement, from a seed. Run it to write the demo statement:

python -m benchmarks.sample_household > examples/releve.csv
"""

import datetime as dt
import random
import sys
from calendar import monthrange
from collections.abc import Iterator
from decimal import Decimal

from pecule.periods import add_months

Row = tuple[dt.date, Decimal, str]

DEMO_SEED = 13
DEMO_BALANCE = Decimal(3150)
DEMO_START = dt.date(2026, 6, 1)

# Day, label, price.
BILLS = [
    (3, "PRLV SEPA FONCIA LOIRE ATLANTIQUE LOYER", 865),
    (5, "PRLV SEPA EDF CLIENTS PARTICULIERS", 78),
    (5, "PRLV SEPA MAIF", 61.42),
    (6, "PRLV SEPA HARMONIE MUTUELLE", 74.3),
    (7, "PRLV SEPA SEMITAN NAOLIB", 53.75),
    (8, "PRLV SEPA BOUYGUES TELECOM BBOX", 34.99),
    (10, "PRLV SEPA FREE MOBILE", 19.99),
    (12, "PRLV SEPA BASIC FIT FRANCE", 29.99),
    (14, "PAIEMENT CB NETFLIX.COM", 14.99),
    (18, "PAIEMENT CB SPOTIFY", 12.14),
    (2, "F COTIS EUROCOMPTE CONFORT", 8.9),
]
# The big shop and the tank come round at their own pace: about every so many days, at a median price.
ROUNDS = [
    (7, 72, ["NANTES E.LECLERC PARIDIS", "ORVAULT SUPER U", "NANTES LIDL 3127"]),
    (18, 56, ["REZE RELAIS TOTAL ACCESS", "NANTES LECLERC STATION"]),
]
# Purchases a month, their median price, how widely prices spread (log-normal), and where.
HABITS = [
    (4, 14, 0.45, ["NANTES CARREFOUR CITY", "NANTES BIOCOOP HORIZON VERT", "NANTES PICARD 0412"]),
    (9, 4.2, 0.45, ["NANTES AU FOURNIL DE CHANTENAY", "NANTES BOULANGERIE HONORE"]),
    (1, 13, 0.5, ["NANTES PHARMACIE DU PONT"]),
    (5, 26, 0.45, ["NANTES CREPERIE DES DUCS", "NANTES LE BISTROT DU QUAI", "UBER *EATS", "NANTES SUSHI SHOP"]),
    (1.5, 21, 0.4, ["NANTES PATHE", "NANTES LIBRAIRIE DURANCE", "ST HERBLAIN DECATHLON"]),
    (1.2, 42, 0.45, ["NANTES ZARA", "VINTED", "ST HERBLAIN KIABI"]),
    (2, 27, 0.55, ["AMAZON PAYMENTS", "REZE ACTION 4418"]),
    (0.6, 31, 0.2, ["NANTES SUMUP *L ATELIER COIFFURE"]),
    (0.8, 19, 0.4, ["NANTES SUMUP *KERLOA", "NANTES SARL TRENTEMOULT"]),
]


def quiet_household(seed: int, start: dt.date, months: int) -> list[Row]:
    """Steady pay and bills, and everyday purchases at random: nothing in it deserves an alarm."""
    chance = random.Random(seed)
    rows = [row for month in range(months) for row in _month(chance, add_months(start, month))]
    for every, price, shops in ROUNDS:
        date = start + dt.timedelta(chance.randrange(every))
        while date < add_months(start, months):
            rows.append((date, -_euros(price * chance.lognormvariate(0, 0.25)), _by_card(date, chance.choice(shops))))
            date += dt.timedelta(round(every * chance.uniform(0.7, 1.3)))
    return sorted(rows, key=lambda row: row[0])


def _month(chance: random.Random, first: dt.date) -> Iterator[Row]:
    length = monthrange(first.year, first.month)[1]
    pay = _euros(3290 + chance.uniform(-25, 25))
    yield _working_day(first.replace(day=length), -1), pay, f"VIR SEPA ATLANTIC MECA SAS SALAIRE {first:%m/%Y}"
    yield _working_day(first.replace(day=4)), Decimal(-450), "VIR PERMANENT VERS LIVRET A"
    for day, label, price in BILLS:
        yield _working_day(first.replace(day=day)), -_euros(price), label
    for times, price, spread, shops in HABITS:
        for day in range(1, length + 1):
            if chance.random() < times / length:
                date = first.replace(day=day)
                yield date, -_euros(price * chance.lognormvariate(0, spread)), _by_card(date, chance.choice(shops))
    if chance.random() < 0.5:
        yield first.replace(day=chance.randint(5, 25)), Decimal(-40), "RETRAIT DAB NANTES GRASLIN CARTE 4821"
    if chance.random() < 0.4:
        visit = first.replace(day=chance.randint(1, 20))
        yield visit, Decimal(-30), _by_card(visit, "NANTES CABINET MEDICAL")
        yield _working_day(visit + dt.timedelta(5)), Decimal(19), "VIR CPAM LOIRE ATLANTIQUE"


def demo() -> list[Row]:
    """Six quiet months, and then a few things worth finding."""
    rows = [
        (date, Decimal("-39.99") if "BBOX" in label and date.month >= 10 else amount, label)
        for date, amount, label in quiet_household(DEMO_SEED, DEMO_START, 6)
    ]
    purchases = [
        *((month, 21, 10.99, "DISNEY PLUS") for month in (9, 10, 11)),
        (7, 6, 486, "AIRBNB"),
        (8, 3, 37.8, "VINCI AUTOROUTES"),
        (8, 11, 64.5, "CROZON LA CREPERIE DU PORT"),
        (9, 12, 89.99, "ZALANDO"),
        (11, 14, 79.9, "NANTES FNAC"),
        (11, 14, 79.9, "NANTES FNAC"),
        (11, 6, 72.5, "NANTES BRASSERIE FELIX"),
        (11, 13, 41.3, "DELIVEROO"),
        (11, 20, 96, "NANTES TRATTORIA DA LUCIA"),
        (11, 22, 38.6, "DELIVEROO"),
        (11, 27, 58.4, "NANTES LE BISTROT DU QUAI"),
        (11, 27, 119.99, "DARTY"),
        (11, 28, 134.9, "ZALANDO"),
    ]
    for month, day, price, shop in purchases:
        date = dt.date(2026, month, day)
        rows.append((date, -_euros(price), _by_card(date, shop)))
    rows += [
        (dt.date(2026, 9, 24), Decimal("89.99"), "AVOIR CB ZALANDO CARTE 4821"),
        (dt.date(2026, 10, 15), Decimal("-412.80"), "PRLV SEPA MACIF COTISATION ANNUELLE AUTO"),
    ]
    return sorted(rows, key=lambda row: row[0])


def as_csv(rows: list[Row], balance: Decimal = Decimal(4000)) -> str:
    """In Crédit Mutuel's layout, from an opening balance."""
    lines = ["Date;Date de valeur;Débit;Crédit;Libellé;Solde"]
    for date, amount, label in rows:
        balance += amount
        debit, credit = (_figure(amount), "") if amount < 0 else ("", _figure(amount))
        lines.append(f"{date:%d/%m/%Y};{date:%d/%m/%Y};{debit};{credit};{label};{_figure(balance)}")
    return "\n".join(lines) + "\n"


def _by_card(date: dt.date, shop: str) -> str:
    return f"PAIEMENT CB {date:%d%m} {shop} CARTE 4821"


def _working_day(date: dt.date, step: int = 1) -> dt.date:
    while date.weekday() > 4:
        date += dt.timedelta(step)
    return date


def _euros(amount: float) -> Decimal:
    return Decimal(f"{amount:.2f}")


def _figure(amount: Decimal) -> str:
    return f"{amount:.2f}".replace(".", ",")


if __name__ == "__main__":
    sys.stdout.buffer.write(as_csv(demo(), DEMO_BALANCE).encode())
