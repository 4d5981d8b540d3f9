"""The lines that state a balance or a total. Their words must be whole: labels hold `SOLDE` and `TOTAL` too."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from pecule.money import ZERO
from pecule.statements.bank.pdf.days import PrintedDate, printed_dates
from pecule.statements.bank.pdf.headers import squeezed
from pecule.statements.bank.pdf.lines import PrintedAmount, PrintedLine, text_of_words
from pecule.statements.tables.dates import DateOrder

BalanceKind = Literal["opening", "closing", "unsaid"]

# Like headers, these are matched without spaces, digits or accents.
_BALANCE = re.compile(
    r"(?:r.?f|au|le)?(?:votre)?(?:ancien|nouveau|dernier|report(?:d[eu])?)?solde"
    r"(?:cr.?diteur|d.?biteur|nul|pr.?c.?dent|initial|final|anterieur|comptable|ouverture|fermeture|cloture|depart"
    r"|reporte|dernier|nouveau|actuel|debut|fin|periode|releve|extrait|mois|compte|date|arrete|votre|notre|faveur"
    r"|cheques?|courant|depots?|livret|etait|est|euros?|eur|au|du|de|en|le|la|[adln]){0,12}"
    r"(?:sauferreur\w*|sousreserve\w*)?"
    r"|(?:situation|position)au|reportanouveau(?:au)?|(?:ancienavoir|nouvelavoir|avoirprecedent)(?:au)?"
    r"|(?:opening|previous|starting|beginning|closing|ending|new|yournew)balance(?:on|at|asof|asat)?"
    r"|balance(?:on|at|asof|asat)"
)
_OPENS = re.compile(
    r"ancien|pr.?c.?dent|initial|anterieur|ouverture|depart|debut|dernierreleve|opening|previous|start|begin"
)
# « Solde à nouveau » and « Report à nouveau » end one statement and begin the next.
_CLOSES = re.compile(r"(?<!a)nouve(?:au|l)|final|fermeture|cloture|findep|^soldeeneuros$|closing|ending|new")
_OWED = re.compile(r"d.?biteur|notrefaveur")
_HELD = re.compile(r"cr.?diteur|votrefaveur|soldenul")
_TOTAL = re.compile(
    r"(?:r.?f)?(?:sous|sub)?tota(?:l|ux)"
    r"(?:op.?rations|mouvements|general|d.?bit(?:eur)?s?|cr.?dit(?:eur)?s?"
    r"|entr.?es|sorties|periode|releve|mois|page|euros?|eur|des|de|du|la|en|au){0,6}"
    r"|transactions(?:entr|sort)antes|(?:incoming|outgoing)transactions"
)
_CARRIED = re.compile(r"(?:sous|sub)?tota|(?:solde)?a?report|soldeinterm|(?:balance)?(?:brought|carried)|soitenfrancs")
_HINT = re.compile(r"solde|balance|tota|transactions|situation|position|nouve|avoir")
_SIDES = {"debit": re.compile(r"d.?bit|sort|outgoing"), "credit": re.compile(r"cr.?dit|entr|incoming")}
_REMARK = re.compile(r"\([^()]*\)")
_LONGEST_WORDING = 24


@dataclass(frozen=True, slots=True)
class PrintedBalance:
    kind: BalanceKind
    date: dt.date | None
    amount: Decimal


@dataclass(frozen=True, slots=True)
class PrintedTotal:
    # `debit`, `credit`, or `amount` for both together.
    side: str
    size: Decimal
    # Whether it says that it covers the statement's movements.
    is_grand: bool


class Caption(NamedTuple):
    """The words before an amount."""

    words: str
    date: PrintedDate | None
    figure: PrintedAmount
    # The position in its line of its first word.
    start: int

    @property
    def is_balance(self) -> bool:
        return bool(_BALANCE.fullmatch(self.words))

    @property
    def is_total(self) -> bool:
        return bool(_TOTAL.fullmatch(self.words))

    @property
    def is_grand_total(self) -> bool:
        return not self.words.startswith("s") and bool(re.search("rations|mouvements", self.words))

    @property
    def kind(self) -> BalanceKind:
        if _OPENS.search(self.words):
            return "opening"
        return "closing" if _CLOSES.search(self.words) else "unsaid"

    @property
    def sign(self) -> int:
        """Of a balance, when its amount or its words give one."""
        if self.figure.sign < 0 or _OWED.search(self.words):
            return -1
        return 1 if _HELD.search(self.words) else self.figure.sign

    @property
    def side(self) -> str | None:
        """Of a total, when its words name one."""
        sides = [side for side, pattern in _SIDES.items() if pattern.search(self.words)]
        return sides[0] if len(sides) == 1 else None

    @property
    def is_unmistakable(self) -> bool:
        """Whether no transaction would have it as its label."""
        if self.is_total:
            return self.is_grand_total or self.words.startswith("sous")
        return self.kind != "unsaid" or bool(_OWED.search(self.words) or _HELD.search(self.words))


def wordings(line: PrintedLine, order: DateOrder | None) -> Iterator[Caption]:
    """Each balance or total on the line. Its words start a cell and run to the next amount."""
    if not _HINT.search(squeezed(line.text)):
        return
    if not line.figures and "soldenul" in squeezed(line.text):
        words, date = without_dates(line.text, order)
        last = len(line.words) - 1
        if _BALANCE.fullmatch(words):
            right = line.words[last].right
            yield Caption(words, date, PrintedAmount(ZERO, 1, None, last, last, right, right), 0)
    after = 0
    for figure in line.figures:
        for start in range(max(after, figure.start - _LONGEST_WORDING), figure.start):
            if start == after or line.words[start].opens_cell:
                words, date = without_dates(text_of_words(line.words[start : figure.start]), order)
                wording = Caption(words, date, figure, start)
                if wording.is_balance or wording.is_total:
                    yield wording
                    break
        after = figure.stop


def is_carried(text: str) -> bool:
    """Whether an undated line repeats other lines' money, as a page's carried sum does."""
    return bool(_CARRIED.match(squeezed(text).lstrip("0123456789")))


def without_dates(text: str, order: DateOrder | None) -> tuple[str, PrintedDate | None]:
    text = _REMARK.sub(" ", text).replace("\t", " ")
    dates = list(printed_dates(text, order))
    for date in reversed(dates):
        text = text[: date.start] + text[date.end :]
    return re.sub(r"\d", "", squeezed(text)), max(dates, key=lambda date: date.has_year, default=None)
