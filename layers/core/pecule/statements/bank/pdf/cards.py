"""A card's own statement. With a deferred debit it has no balance: it starts from nothing, so its total proves it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pecule.errors import UnreadableInputError
from pecule.money import ZERO
from pecule.statements.bank.pdf.accounts import account_in
from pecule.statements.bank.pdf.events import Event
from pecule.statements.bank.pdf.lines import PrintedAmount, PrintedLine, text_of_words
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.proof import INSTEAD, difference, refusal
from pecule.statements.bank.pdf.sums import without_dates
from pecule.statements.bank.tabular.vocabulary import is_card_repayment, is_refund
from pecule.statements.tables.dates import DateOrder
from pecule.text import fold

_HEADING = re.compile(r"(?:votre )?(?:releve|extrait|factur(?:e|ation))s?\b")
_CARD_HEADING = re.compile(
    _HEADING.pattern + r"(?: (?:mensuel|des?|d|vos|votre|la|operations|depenses|paiements|achats|factures|par))*"
    r" (?:cartes?|cb|credit renouvelable)\b"
)
# These head theirs « Relevé de compte ».
_CREDIT_PRODUCT = re.compile(r"(?:carte .*)?american express|(?:votre )?credit renouvelable n[o ]")
_REPAYMENT = re.compile(r"\b(?:prelevement|prlv|prelvt|mensualite|reglement|echeance|votre paiement)")
_NUMBER = re.compile(
    r"(?<![A-Za-z])(?:[x*]{2,}[x* -]{0,18}|termin\w+ par |renouvelable n ?[°ºo] ?\d*)\d?(?P<last>\d{4})\b",
    re.IGNORECASE,
)
# Matched without spaces, digits or accents.
_TOTAL = re.compile(
    r"(?:avotredebit|(?:sous)?total|(?:montant|net|somme)(?=total|a|prelev|debit|du))"
    r"(?:total|general|operations|depenses|achats|paiements|factures|mouvements|prelevee?|prelever|prelevement"
    r"|debitee?|debiter|debits|payer|cartes?|cb|mois|periode|releve|compte|votre|vos|sur|par|pour|euros?|eur"
    r"|des|de|du|le|la|en|au|[anx]){0,30}"
)
_NO_TOTAL = (
    "Ce relevé de carte n'est pas importé : son total est introuvable, si bien que sa lecture ne peut pas être "
    f"vérifiée. Il y manque une page, ou la banque ne l'imprime pas. {INSTEAD}"
)
_NO_DIRECTION = f"Ce relevé de carte n'est pas importé : rien n'y dit si son total est prélevé ou remboursé. {INSTEAD}"


@dataclass(slots=True)
class CardSection:
    number: str
    rows: list[PrintedRow] = field(default_factory=list)
    # Those above the first row and under the last. One between two rows is a page's.
    totals: list[Decimal] = field(default_factory=list)

    @property
    def account(self) -> str:
        return f"Carte {self.number}".strip()


def is_a_cards(front: Sequence[PrintedLine]) -> bool:
    """By the lines above the first row. An account's statement names cards too, but after its own heading."""
    cells = [fold(cell) for line in front for cell in line.text.split("\t")]
    headings = [cell for cell in cells if _HEADING.match(cell)]
    if headings and _CARD_HEADING.match(headings[0]):
        return True
    return any(map(_CREDIT_PRODUCT.match, cells)) and not account_in(front)


def card_account(lines: Sequence[PrintedLine]) -> str:
    return CardSection(next(filter(None, map(_number_on, lines)), "")).account


def shows_debt_as_positive(opening: Decimal, closing: Decimal, rows: Sequence[PrintedRow]) -> bool:
    """A credit card's balance is what is owed, so that in a single column its purchases are positive."""
    if max(opening, closing) <= 0 or not rows or "amount" not in rows[0].header.signature:
        return False
    written_as_debts = [row for row in rows if ((row.amount or ZERO) < 0) == _lowers_the_debt(row)]
    return 2 * len(written_as_debts) > len(rows)


def _lowers_the_debt(row: PrintedRow) -> bool:
    label = " ".join(row.label)
    return is_card_repayment(label) or is_refund(label) or bool(_REPAYMENT.search(fold(label)))


def total_on(line: PrintedLine, order: DateOrder | None) -> PrintedAmount | None:
    """The sum that the line says is due. A purchase at « TOTAL » starts with its date."""
    if not line.figures or line.text[0].isdecimal():
        return None
    words, _ = without_dates(text_of_words(line.words[: line.figures[0].start]), order)
    return line.figures[0] if _TOTAL.fullmatch(words) else None


def proved_cards(
    events: Sequence[Event], total_lines: Sequence[PrintedLine], order: DateOrder | None, currency: str
) -> list[CardSection]:
    """Each card's rows, with purchases negative. `events` were read without the lines of the totals."""
    printed: list[PrintedRow | PrintedLine] = [*total_lines, *_rows_and_titles(events)]
    printed.sort(key=_line_number)
    sections = _sections(printed, order)
    rows = [row for section in sections for row in section.rows]
    if not rows or not all(section.totals for section in sections):
        raise UnreadableInputError(_NO_TOTAL)
    if "amount" in rows[0].header.signature:
        _make_purchases_negative(rows, total_lines)
    for section in sections:
        _check_totals(section, _due(rows), currency)
    return sections


def _rows_and_titles(events: Sequence[Event]) -> Iterator[PrintedRow | PrintedLine]:
    for event in events:
        if isinstance(event, PrintedLine) or (isinstance(event, PrintedRow) and not event.doubts):
            yield event


def _line_number(printed: PrintedRow | PrintedLine) -> int:
    return printed.line.number if isinstance(printed, PrintedRow) else printed.number


def _number_on(line: PrintedLine) -> str:
    found = _NUMBER.search(line.text)
    return found["last"] if found else ""


def _sections(printed: Sequence[PrintedRow | PrintedLine], order: DateOrder | None) -> list[CardSection]:
    sections = [CardSection("")]
    totals_above = 0
    for each in printed:
        section = sections[-1]
        if isinstance(each, PrintedRow):
            if not section.rows:
                totals_above = len(section.totals)
            del section.totals[totals_above:]
            section.rows.append(each)
        elif total := total_on(each, order):
            section.totals.append(total.size)
        elif (number := _number_on(each)) and number != section.number:
            if section.rows and section.number:
                sections.append(CardSection(number))
            else:
                section.number = number
    return [section for section in sections if section.rows or any(section.totals)]


def _due(rows: Sequence[PrintedRow]) -> Decimal:
    return -sum((row.amount or ZERO for row in rows), ZERO)


def _make_purchases_negative(rows: Sequence[PrintedRow], total_lines: Sequence[PrintedLine]) -> None:
    """In a single column, banks write them either way. The total is a debit, unless refunds outweigh them."""
    refunded = _due([row for row in rows if is_refund(" ".join(row.label))])
    if 2 * abs(refunded) > sum(abs(row.amount or ZERO) for row in rows) or total_lines[-1].figures[0].sign > 0:
        raise UnreadableInputError(_NO_DIRECTION)
    if _due(rows) < 0:
        turn_round(rows)


def turn_round(rows: Sequence[PrintedRow]) -> None:
    for row in rows:
        row.amount = -(row.amount or ZERO)


def _check_totals(section: CardSection, due_on_all_cards: Decimal, currency: str) -> None:
    """One must be what this card owes. The others may be its purchases before refunds, or what all the cards owe."""
    due = _due(section.rows)
    purchases = _due([row for row in section.rows if (row.amount or ZERO) < 0])
    wrong = [total for total in section.totals if total not in (due, purchases, due_on_all_cards)]
    if due not in section.totals:
        wrong += section.totals
    if wrong:
        raise refusal(difference("total", wrong[0], due, currency))
