"""How often the merchant table gives the right bucket, on brands of OpenStreetMap's name-suggestion-index.

python -m benchmarks.categories BRANDS.csv [--misses]

The file has `name`, `osm_tag` and `scope` columns. Each brand is dressed as a noisy bank label, and its trade gives the
bucket expected. Half of the brands, chosen by a hash of the name, are held out: `--misses` never shows them.
"""

import argparse
import csv
import datetime as dt
import random
import zlib
from decimal import Decimal
from pathlib import Path

from pecule.ledger.categories import UNKNOWN
from pecule.ledger.categorising.categorise import categorise
from pecule.ledger.transactions import Transaction
from pecule.text import fold

# Trades that households rarely pay, or that fit either bucket (banks, temping, car dealers, pets), are left out.
TRADES = {
    "core": """supermarket convenience bakery butcher greengrocer frozen_food fuel charging_station car_repair tyres
        car_parts car_wash vehicle_inspection parking bicycle_rental motorcycle_repair driving_school estate_agent
        insurance laboratory optician hearing_aids pharmacy medical_supply doctors dentist kindergarten
        telecommunication gas""",
    "choice": """clothes shoes jewelry watches fashion_accessories bag leather hotel hostel travel_agency fast_food
        restaurant cafe ice_cream pub bar chocolate confectionery tea alcohol tobacco e-cigarette furniture bed kitchen
        houseware household_linen interior_decoration doityourself garden_centre paint florist gift cosmetics perfumery
        beauty hairdresser electronics hifi computer appliance video_games games toys books sports outdoor
        fitness_centre sports_centre cinema ticket variety_store department_store second_hand""",
}
FORMS = [
    "CB {name} {day}/{month}",
    "CARTE X4821 {day}/{month} {name} {town}",
    "PAIEMENT CB {day}{month} {town} {name} CARTE 4821",
    "FACTURE CARTE DU {day}{month}26 {name} {number} CARTE 4974XXXXXXXX4821",
    "ACHAT CB {name:.16} {day}.{month}.26 CARTE NUMERO 821",
    "CARTE {day}/{month}/26 {glued}{number} CB*4821",
    "PAIEMENT PAR CARTE X4821 {name} {town:.6} {day}/{month}",
    "CB SUMUP *{name} FACT {day}{month}26",
    "CB PAYPAL *{glued} {number}",
]
TOWNS = [
    "PARIS 11",
    "LYON",
    "MARSEILLE",
    "ST ETIENNE",
    "LE MANS",
    "ORANGE",
    "BAR LE DUC",
    "LA ROCHELLE",
    "VILLEURBANNE",
]


def bank_label(name: str) -> str:
    chance = random.Random(name)
    plain = fold(name).upper()
    return chance.choice(FORMS).format(
        name=plain,
        glued=plain.replace(" ", ""),
        town=chance.choice(TOWNS),
        number=chance.randint(100, 99999),
        day=f"{chance.randint(1, 28):02}",
        month=f"{chance.randint(1, 12):02}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("brands", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the misses of the half that is not held out")
    arguments = parser.parse_args()
    buckets = {trade: bucket for bucket, trades in TRADES.items() for trade in trades.split()}
    results = []
    with arguments.brands.open(encoding="utf-8", newline="") as file:
        for brand in csv.DictReader(file):
            if expected := buckets.get(brand["osm_tag"].partition("=")[2]):
                label = bank_label(brand["name"])
                category = categorise(Transaction(dt.date(2026, 1, 1), Decimal(-20), label)).category
                held_out = zlib.crc32(fold(brand["name"]).encode()) % 2 == 1
                results.append((held_out, brand["scope"], expected, category))
                if arguments.misses and not held_out and category.bucket != expected:
                    print(f"{brand['osm_tag']:28} {category.name:22} {label}")
    held = [result for result in results if result[0]]
    print(f"{'':24} {'labels':>6} {'right bucket':>13} {'recognised':>11} {'right of those':>15} {'all choice':>11}")
    _report("open half", [result for result in results if not result[0]])
    _report("held-out half", held)
    _report("  French brands", [result for result in held if result[1] == "france"])
    _report("  core trades", [result for result in held if result[2] == "core"])


def _report(title: str, results: list[tuple]) -> None:
    right = [category.bucket == expected for *_, expected, category in results]
    known = [category.bucket == expected for *_, expected, category in results if category is not UNKNOWN]
    baseline = sum(expected == "choice" for *_, expected, _ in results) / len(results)
    print(
        f"{title:24} {len(results):6} {sum(right) / len(results):13.1%} {len(known) / len(results):11.1%} "
        f"{sum(known) / len(known):15.1%} {baseline:11.1%}"
    )


if __name__ == "__main__":
    main()
