"""Tiny ledgers, counted with no file: `date; amount; label[; account]` lines."""

import datetime as dt
from decimal import Decimal

from pecule.ledger.corrections import Corrections
from pecule.ledger.counting.count import count
from pecule.ledger.transactions import Transaction, numbered

KINDS = {"PayPal": "wallet", "Visa": "card", "Pécule": "savings", "Immo": "loan"}


def rows(text, holder=""):
    found = []
    for line in filter(str.strip, text.splitlines()):
        date, amount, label, account = [cell.strip() for cell in f"{line};".split(";")][:4]
        filed = ("Virements internes",) if label.startswith("Approvisionnement") else ()
        day = dt.date.fromisoformat(date)
        found.append(Transaction(day, Decimal(amount), label, account, filed, holder, KINDS.get(account)))
    return numbered(found)


def counted(text, *corrections, holder=""):
    return count(rows(text, holder), corrections=Corrections(corrections))


def names(entries):
    return [entry.category.name for entry in entries]
