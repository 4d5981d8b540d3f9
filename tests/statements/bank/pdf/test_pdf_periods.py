"""Which of the dates that a statement prints are its own."""

import datetime as dt

import pytest

from pecule.periods import Period
from tests.statements.bank.pdf.test_pdf_cards import CARD, HEADING, POSITIVE, SIGNED, due
from tests.statements.bank.pdf.test_pdf_files import HEADER, OPENING, drawn
from tests.statements.support import balances, movements, read

SEPTEMBER = [(40, "Relevé du 01/09/2026 au 30/09/2026")]
PURCHASE = (40, "14/09"), (100, "CB BIOCOOP"), (470, "42,10", "right")
UNDATED = due("100,00", "Ancien solde"), PURCHASE, due("57,90", "Nouveau solde")


def check_is_septembers(statement):
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP"]
    assert balances(statement) == ["2026-08-31 100.00", "2026-09-30 57.90"]
    assert statement.period == Period(dt.date(2026, 9, 1), dt.date(2026, 9, 30))


@pytest.mark.parametrize("words", ["Offre valable sur votre compte", "Frais bancaires", "Gagnez un voyage"])
def test_another_matters_period_is_not_the_statements(words):
    check_is_septembers(read(drawn([(40, f"{words} du 01/01/2025 au 31/12/2025")], SEPTEMBER, HEADER, *UNDATED)))


def test_a_period_that_names_its_month_once():
    check_is_septembers(read(drawn([(40, "Relevé du 1er au 30 septembre 2026")], HEADER, *UNDATED)))


@pytest.mark.parametrize("title", ["Relevé n° 9 au 30/09/2026", "Date d'arrêté : 30 septembre 2026"])
def test_an_undated_closing_balance_takes_the_statements_day(title):
    check_is_septembers(read(drawn([(40, title)], HEADER, OPENING, *UNDATED[1:])))


def test_balances_dated_on_the_mornings_of_two_months():
    opening, closing = due("100,00", "Ancien solde au 01/09/2026"), due("57,90", "Nouveau solde au 01/10/2026")
    check_is_septembers(read(drawn(SEPTEMBER, HEADER, opening, PURCHASE, closing)))


def test_neither_a_cards_expiry_nor_a_label_gives_its_rows_their_year():
    titles = [(40, "Valable jusqu'au 31/08/2028")], [(40, "Édité le 22/01/2026")]
    label = [(100, "DU 01/01/2026 AU 31/12/2026")]
    statement = read(drawn(HEADING, CARD, *titles, SIGNED, POSITIVE[0], label, due("42,10", "Total")))
    assert ([row.date for row in statement.transactions], statement.period) == ([dt.date(2025, 12, 28)], None)


def test_a_card_is_covered_until_its_statements_day_and_not_its_debits():
    statement = read(drawn([(40, "Relevé de carte au 20/01/2026")], CARD, SIGNED, *POSITIVE, due("100,00")))
    assert statement.period == Period(dt.date(2025, 12, 28), dt.date(2026, 1, 20))
