"""What surrounds a table: section titles, summaries, several products, page numbers."""

import pytest

from pecule.errors import UnreadableInputError
from tests.statements.bank.pdf.paper import HEIGHT, Paper
from tests.statements.bank.pdf.test_pdf_files import CLOSING, HEADER, OPENING, PURCHASE, drawn
from tests.statements.support import balances, movements, read, warns

SIGNED = ((40, "Date"), (100, "Libellé"), (550, "Montant", "right"))
RUNNING = ((40, "Date"), (120, "Description"), (330, "Argent sortant"), (410, "Argent entrant"), (520, "Solde"))


def amount(text):
    return (550, text, "right")


def summary(product, *amounts):
    names = (240, "Solde d'ouverture"), (330, "Argent sortant"), (410, "Argent entrant")
    figures = zip((240, 330, 410, 520), amounts, strict=True)
    return [[(520, "Solde de")], [(40, "Produit"), *names], [(520, "clôture")], [(40, product), *figures], []]


def spent(label, size, left):
    return (40, "14 sept. 2026"), (120, label), (330, size), (520, left)


def accounts(statement):
    return [row.account for row in statement.transactions]


def sections(paid):
    pay = (40, "02/09"), (100, "VIR SEPA MORVAN"), amount("10,00")
    purchase = (*PURCHASE[:2], amount(paid))
    titles = [(100, "VIREMENTS RECUS")], [(100, "PAIEMENTS carte bancaire N° 1091")]
    return drawn(SIGNED, OPENING, titles[0], pay, titles[1], purchase, CLOSING)


@pytest.mark.parametrize("paid", ["- 52,10", "52,10"])
def test_a_section_title_is_no_label_and_signs_an_unsigned_column(paid):
    assert movements(read(sections(paid))) == ["2026-09-02 10.00 VIR SEPA MORVAN", "2026-09-14 -52.10 CB BIOCOOP"]


def test_signs_from_titles_must_prove_themselves_too():
    with pytest.raises(UnreadableInputError, match="écart de 1,00"):
        read(sections("53,10"))


@pytest.mark.parametrize("remark", ["Date de valeur 13.09.2026", "*** SOLDE AU 15/09/2026 +57,90 ***"])
def test_a_remark_is_no_label(remark):
    statement = read(drawn(HEADER, OPENING, PURCHASE, [(100, remark)], [(100, "NANTES")], CLOSING))
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP NANTES"]


def test_a_header_that_holds_the_accounts_title_on_later_pages():
    def header(*title):
        first = (40, "DATE"), (100, "DATE DE"), (160, "DETAIL DES OPERATIONS"), amount("MONTANT")
        return first, [(40, "D'OPERATION"), (100, "VALEUR"), *title, amount("EN EUR")]

    def balance(day, text):
        return (40, f"SOLDE CREDITEUR AU {day}/2026"), amount(text)

    purchase = (40, "14/09/2026"), (100, "14/09/2026"), (160, "CB BIOCOOP"), amount("- 42,10")
    current = [[(40, "COMPTE DE DEPOT - N° 55500011122")], *header(), balance("31/08", "+ 100,00"), purchase, None]
    current += [*header((160, "COMPTE N° 00000 11111 55500011122 (suite)")), balance("30/09", "+ 57,90")]
    savings = [[(40, "L.E.P. EN CPTE - N° 66600011122")], *header(), balance("31/08", "+ 50,00"), purchase]
    statement = read(drawn(*current, *savings, balance("30/09", "+ 7,90")))
    assert accounts(statement) == ["COMPTE DE DEPOT 55500011122", "LEP 66600011122"]


def test_a_date_flush_right_under_a_long_header_and_totals_in_a_last_summary():
    def statement(out):
        header = (40, "Description"), (420, "Date de réservation", "right"), amount("Montant")
        purchase = (40, "Biocoop"), (420, "14.09.2026", "right"), amount("-42,10€")
        totals = [(40, "Transactions sortantes"), amount(out)], [(40, "Transactions entrantes"), amount("+0,00€")]
        return read(drawn(header, purchase, None, OPENING, *totals, CLOSING))

    assert movements(statement("-42,10€")) == ["2026-09-14 -42.10 Biocoop"]
    with pytest.raises(UnreadableInputError, match="total des débits"):
        statement("-43,10€")


def test_amounts_whose_currency_fills_their_header_and_an_iban_beside_a_balance():
    opening = (40, "IBAN FR7600000111115550001112233"), (330, OPENING[0][1]), OPENING[1]
    statement = read(drawn(opening, [], HEADER, (*PURCHASE[:2], (470, "42,10 EUR", "right")), CLOSING))
    assert [(row.account, str(row.amount)) for row in statement.transactions] == [("55500011122", "-42.10")]


def test_an_iban_tells_which_of_the_listed_accounts_is_meant():
    listed = [(40, "Compte courant n° 55500011122")], [(40, "Livret A n° 66600011122")]
    iban = [(40, "IBAN FR7600000111115550001112233")]
    assert accounts(read(drawn(*listed, iban, HEADER, OPENING, PURCHASE, CLOSING))) == ["Compte courant 55500011122"]


def product(name, size, left):
    titles = [(40, "IBAN FR7600000111115550001112233")], [(40, "Du 01/09/2026 au 30/09/2026")]
    return [*titles, *summary(name, "100,00 €", size, "0,00 €", left), RUNNING, spent("Biocoop", size, left), None]


def test_products_under_one_number_are_as_many_accounts():
    plans = [*product("Compte PEA", "1,00 €", "99,00 €"), *product("Compte PEA", "2,00 €", "98,00 €")]
    statement = read(drawn(*product("Compte courant", "42,10 €", "57,90 €"), *plans))
    assert accounts(statement) == ["Compte courant 55500011122", "PEA 55500011122", "PEA 55500011122 (2)"]


def test_a_statement_bound_twice_counts_once():
    page = [[(40, "Compte n° 55500011122")], HEADER, OPENING, PURCHASE, CLOSING, None]
    assert len(read(drawn(*page, *page)).transactions) == 1


def test_a_pockets_rows_after_the_accounts_are_named_and_not_counted():
    pocket = [(40, "Transactions des Pockets")], [], RUNNING, spent("Vacances", "5,00 €", "20,00 €")
    statement = read(drawn(*product("Compte courant", "42,10 €", "57,90 €"), *pocket))
    assert movements(statement) == ["2026-09-14 -42.10 Biocoop"]
    assert warns(statement, "ne sont pas comptées")


def with_a_deposit(account_rows, deposited):
    out, left = ("42,10 €", "57,90 €") if account_rows else ("0,00 €", "100,00 €")
    *products, _ = summary("Compte courant", "100,00 €", out, "0,00 €", left)
    for name, *figures in (
        ("Dépôt", "5,00 €", "0,00 €", "20,00 €", "25,00 €"),
        ("Total", "105,00 €", out, "20,00 €", left),
    ):
        products.append([(40, name), *zip((240, 330, 410, 520), figures, strict=True)])
    deposit = (40, "15 sept. 2026"), (120, "Versement"), (410, deposited), (520, "25,00 €")
    iban = [(40, "IBAN FR7600000111115550001112233")]
    return read(drawn(iban, *products, [], *account_rows, [], RUNNING, deposit))


@pytest.mark.parametrize("account_rows", [[RUNNING, spent("Biocoop", "42,10 €", "57,90 €")], []])
def test_each_product_of_one_summary_is_an_account_with_its_own_proof(account_rows):
    *others, deposit = with_a_deposit(account_rows, "20,00 €").transactions
    assert len(others) == len(account_rows[1:])
    assert (deposit.account, deposit.account_kind, deposit.amount) == ("Épargne Dépôt 55500011122", "savings", 20)
    with pytest.raises(UnreadableInputError, match="écart de 1,00"):
        with_a_deposit(account_rows, "21,00 €")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("Report à nouveau au 31/08/2026", "Solde de fin de période au 30/09/2026"),
        ("Situation au 31/08/2026", "Situation au 30/09/2026"),
        ("Avoir précédent au 31/08/2026", "Nouvel avoir au 30/09/2026"),
        ("Solde de votre compte chèques au 31/08/2026", "Solde au 30/09/2026 sauf erreur ou omission"),
        ("Au 31/08/2026, votre solde était de", "Au 30/09/2026, votre solde est de"),
        ("ANCIEN SOLDE AU 31 08 2026", "NOUVEAU SOLDE AU 30 09 2026"),
    ],
)
def test_other_words_for_a_balance(opening, closing):
    statement = read(drawn(HEADER, [(100, opening), OPENING[1]], PURCHASE, [(100, closing), CLOSING[1]]))
    assert balances(statement) == ["2026-08-31 100.00", "2026-09-30 57.90"]


@pytest.mark.parametrize(
    "purchase",
    [
        *([(40, date), *PURCHASE[1:]] for date in ("14 09", "14 09 26", "lun. 14/09", "14/09 18:05")),
        [(40, "14/09/2026CB BIOCOOP"), PURCHASE[2]],
        *([*PURCHASE[:2], (470, size, "right")] for size in ("........42,10", "****42,10", "EUR 42,10")),
    ],
    ids=str,
)
def test_what_is_stuck_to_a_date_or_an_amount(purchase):
    assert movements(read(drawn(HEADER, OPENING, purchase, CLOSING))) == ["2026-09-14 -42.10 CB BIOCOOP"]


@pytest.mark.parametrize("sides", [("Retraits", "Versements"), ("Montant débité", "Montant crédité")])
def test_other_names_for_the_money_columns(sides):
    header = *HEADER[:2], (470, sides[0], "right"), amount(sides[1])
    assert movements(read(drawn(header, OPENING, PURCHASE, CLOSING))) == ["2026-09-14 -42.10 CB BIOCOOP"]


def test_an_undated_closing_balance_takes_the_periods_end():
    period = [(40, "De 01/09/2026 à 30/09/2026")]
    statement = read(drawn(period, HEADER, OPENING, PURCHASE, [(100, "Nouveau solde"), CLOSING[1]]))
    assert balances(statement)[-1] == "2026-09-30 57.90"


def test_an_upright_watermark_is_no_label():
    paper = Paper()
    for cells in (HEADER, OPENING, PURCHASE, CLOSING):
        paper.line(*cells, step=20)
    paper.canvas.setFont("Helvetica", 50)
    paper.canvas.drawString(150, HEIGHT - 90, "DUPLICATA")
    assert movements(read(paper.pdf())) == ["2026-09-14 -42.10 CB BIOCOOP"]


def test_a_document_cut_after_a_balance():
    number = [(500, "Page 1 / 2")]
    with pytest.raises(UnreadableInputError, match="page 1 sur 2"):
        read(drawn(HEADER, OPENING, PURCHASE, ((100, "Solde au 30/09/2026"), CLOSING[1]), [], number))
    assert warns(read(drawn(HEADER, OPENING, PURCHASE, CLOSING, [], number)), "page 1 sur 2")


def test_each_account_followed_by_its_own_summary():
    current = [(40, "Compte n° 55500011122")], HEADER, PURCHASE, None, OPENING, CLOSING, None
    own_summary = (OPENING[0], amount("50,00")), (CLOSING[0], amount("7,90"))
    statement = read(drawn(*current, [(40, "Livret A n° 66600011122")], HEADER, PURCHASE, None, *own_summary))
    assert accounts(statement) == ["55500011122", "Livret A 66600011122"]


@pytest.mark.parametrize(
    "titles",
    [
        [[(40, "LIVRET BLEU"), (300, "Compte 55500011122")]],
        [[(40, "LIVRET BLEU")], [(40, "IBAN FR7600000111115550001112233")]],
    ],
)
def test_a_livret_is_known_by_a_name_that_stands_apart_from_its_number(titles):
    [row] = read(drawn(*titles, HEADER, OPENING, PURCHASE, CLOSING)).transactions
    assert (row.account, row.account_kind) == ("LIVRET BLEU 55500011122", "savings")


def test_small_print_does_not_set_the_decimal_mark():
    table = (
        HEADER,
        (OPENING[0], amount("100.00")),
        (*PURCHASE[:2], (470, "42.10", "right")),
        (CLOSING[0], amount("57.90")),
    )
    small_print = [(40, "Un rejet coûte 20,00 €, une lettre 12,50 €, un appel 0,12 € et un retrait 1,00 €.")]
    assert movements(read(drawn(*table, [], small_print))) == ["2026-09-14 -42.10 CB BIOCOOP"]


def test_a_title_close_above_a_summary_is_not_one_of_its_columns():
    names = "Produit", "Solde d'ouverture", "Argent sortant", "Argent entrant", "Solde de clôture"
    sums = "Compte courant", "100,00 €", "42,10 €", "0,00 €", "57,90 €"
    lines = [list(zip((40, 240, 330, 410, 500), cells, strict=True)) for cells in (names, sums)]
    statement = read(drawn([(40, "Résumé du solde")], *lines, [], RUNNING, spent("Biocoop", "42,10 €", "57,90 €")))
    assert movements(statement) == ["2026-09-14 -42.10 Biocoop"]


def test_pending_rows_before_the_accounts_are_not_counted():
    pending = RUNNING[:-1], spent("Uber", "9,00 €", "")[:-1], []
    sums = summary("Compte courant", "100,00 €", "42,10 €", "0,00 €", "57,90 €")
    title = [(40, "Transactions du compte du 1 septembre 2026 au 30 septembre 2026")]
    statement = read(drawn(*sums, *pending, title, [], RUNNING, spent("Biocoop", "42,10 €", "57,90 €")))
    assert balances(statement) == ["2026-08-31 100.00", "2026-09-30 57.90"]
    assert movements(statement) == ["2026-09-14 -42.10 Biocoop"]
    assert warns(statement, "ne sont pas comptées")
