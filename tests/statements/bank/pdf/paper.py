"""Sheets to draw statements on. Every name and number on them is invented."""

import datetime as dt
import io
from dataclasses import dataclass
from decimal import Decimal

from reportlab.pdfgen.canvas import Canvas

HEIGHT = 842
BOTTOM = 740


@dataclass(frozen=True)
class Row:
    date: dt.date
    amount: Decimal
    label: tuple[str, ...]


@dataclass(frozen=True)
class Account:
    """What is printed. When `rows` were tampered with, the closing balance and the totals are `true_rows`'."""

    opened: dt.date
    closed: dt.date
    opening: Decimal
    rows: tuple[Row, ...]
    true_rows: tuple[Row, ...] | None = None
    name: str = "Compte courant"
    number: str = "55500011122"

    def amounts(self, until=dt.date.max):
        return [row.amount for row in self.true_rows or self.rows if row.date <= until]

    @property
    def debits(self):
        return -sum((amount for amount in self.amounts() if amount < 0), Decimal(0))

    @property
    def credits(self):
        return sum((amount for amount in self.amounts() if amount > 0), Decimal(0))

    @property
    def closing(self):
        return self.opening + sum(self.amounts())

    @property
    def first_day(self):
        return self.opened + dt.timedelta(1)


def french(amount, thousands=" "):
    return f"{abs(amount):,.2f}".replace(",", "_").replace(".", ",").replace("_", thousands)


def side(balance):
    return "DEBITEUR" if balance < 0 else "CREDITEUR"


class Paper:
    def __init__(self, font="Helvetica", *, glyph_by_glyph=False, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(595, HEIGHT), invariant=True, **options)
        self._font, self._glyph_by_glyph = font, glyph_by_glyph
        self.y, self.page = 40, 1

    def put(self, x, text, *, align="left", lower=0):
        self.canvas.setFont(self._font, 8)
        x -= self.canvas.stringWidth(text) * {"left": 0, "centre": 0.5, "right": 1}[align]
        y = HEIGHT - self.y - lower
        if not self._glyph_by_glyph:
            self.canvas.drawString(x, y, text)
            return
        for position, glyph in reversed(list(enumerate(text))):
            if glyph != " ":
                self.canvas.drawString(x + self.canvas.stringWidth(text[:position]), y, glyph)

    def line(self, *cells, step=11):
        """Each cell is a place, a text and, if need be, its alignment."""
        for x, text, *align in cells:
            self.put(x, text, align=align[0] if align else "left")
        self.y += step

    def turn(self):
        self._furniture()
        self.canvas.showPage()
        self.y, self.page = 40, self.page + 1

    def pdf(self):
        self._furniture()
        self.canvas.save()
        return self._file.getvalue()

    def _furniture(self):
        self.y = 800
        self.line((120, "Banque Exemple, société anonyme au capital de"), (480, "1 250 000,00", "right"))
        self.line((120, "RCS Nantes n° 000 111 222"), (520, f"Page {self.page}"))
        self.canvas.saveState()
        self.canvas.rotate(90)
        self.canvas.drawString(450, -20, "05/01 K.12345 MARGE 99,99 " * 3)
        self.canvas.restoreState()
