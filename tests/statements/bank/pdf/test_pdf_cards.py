"""A card's own statement: proved by its total, or by balances that say what is owed."""

import pytest

from pecule.errors import UnreadableInputError
from tests.statements.bank.pdf.test_pdf_details import SIGNED, amount
from tests.statements.bank.pdf.test_pdf_files import HEADER, drawn
from tests.statements.support import balances, movements, read, warns

HEADING = [(40, "Relevé des opérations par carte à débit différé")]
CARD, OTHER_CARD = [(40, "Carte n° 4974 XXXX XXXX 1091")], [(40, "Carte n° 4974********2208")]
READ = ["2025-12-28 -42.10 CB BIOCOOP", "2026-01-03 -60.00 TOTAL", "2026-01-09 2.10 AVOIR BIOCOOP"]


def rows(*amounts):
    labels = ("28/12", "CB BIOCOOP"), ("03/01", "TOTAL"), ("09/01", "AVOIR BIOCOOP")
    return [[(40, day), (100, label), size] for (day, label), size in zip(labels, amounts, strict=False)]


def due(size, words="Total prélevé le 31/01/2026"):
    return [(100, words), amount(size)]


POSITIVE = rows(amount("42,10"), amount("60,00"), amount("-2,10"))
NEGATIVE = rows(amount("-42,10"), amount("-60,00"), amount("2,10"))
IN_TWO_COLUMNS = rows((470, "42,10", "right"), (470, "60,00", "right"), amount("2,10"))


@pytest.mark.parametrize(
    "lines",
    [
        [SIGNED, *POSITIVE, due("100,00")],
        [SIGNED, *NEGATIVE, due("-100,00")],
        [due("100,00", "Montant prélevé le 31/01/2026"), SIGNED, *POSITIVE],
        [SIGNED, POSITIVE[0], due("42,10", "Sous-total"), None, CARD, SIGNED, *POSITIVE[1:], due("100,00")],
        [HEADER, *IN_TWO_COLUMNS, [(100, "A VOTRE DEBIT LE 31/01/2026"), (470, "100,00", "right")]],
    ],
)
def test_a_deferred_cards_total_proves_it(lines):
    statement = read(drawn(HEADING, CARD, *lines))
    assert (movements(statement), statement.balances, statement.warnings) == (READ, (), ())
    assert {(row.account, row.account_kind) for row in statement.transactions} == {("Carte 1091", "card")}


def test_each_card_has_its_own_total():
    first, second = [CARD, SIGNED, *POSITIVE, due("100,00")], [OTHER_CARD, SIGNED, POSITIVE[0], due("42,10")]
    statement = read(drawn(HEADING, *first, *second, due("142,10", "Total général")))
    assert [row.account for row in statement.transactions] == [*["Carte 1091"] * 3, "Carte 2208"]
    with pytest.raises(UnreadableInputError, match="écart de 42,10"):
        read(drawn(HEADING, *first, OTHER_CARD, SIGNED, due("42,10")))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([SIGNED, *POSITIVE[1:], due("100,00")], "écart de 42,10"),
        ([SIGNED, *POSITIVE[:2], NEGATIVE[2], due("100,00")], "écart de 4,20"),
        ([due("101,00"), SIGNED, *POSITIVE, due("100,00")], "écart de 1,00"),
        ([SIGNED, *POSITIVE], "total est introuvable"),
        ([SIGNED, POSITIVE[0], due("42,10"), POSITIVE[1]], "total est introuvable"),
        ([SIGNED, POSITIVE[0], due("42,10", "Sous-total"), [(500, "Page 1 / 2")]], "page 1 sur 2"),
        ([SIGNED, POSITIVE[2], due("-2,10")], "prélevé ou remboursé"),
    ],
)
def test_a_card_that_its_total_does_not_prove_is_refused(lines, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        read(drawn(HEADING, CARD, *lines))


def test_a_total_does_not_prove_an_accounts_statement():
    with pytest.raises(UnreadableInputError, match="solde de début"):
        read(drawn([(40, "Relevé de compte")], HEADING, CARD, SIGNED, *NEGATIVE, due("-100,00", "Total")))


def test_a_credit_cards_balance_is_a_debt():
    owed = due("50,00", "Solde précédent au 20/12/2025"), due("150,00", "Nouveau solde au 20/01/2026")
    statement = read(drawn([(40, "Relevé de carte")], CARD, SIGNED, owed[0], *POSITIVE, owed[1]))
    assert movements(statement) == READ
    assert balances(statement) == ["Carte 1091 2025-12-20 -50.00", "Carte 1091 2026-01-20 -150.00"]
    assert warns(statement, "ce qui est dû")
