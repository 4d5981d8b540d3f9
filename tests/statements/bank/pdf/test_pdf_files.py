"""PDFs that are not a whole, readable statement, and layouts of no known bank."""

import io
import random

import pypdfium2
import pytest

from pecule.errors import LimitExceededError, UnreadableInputError
from pecule.statements.bank.pdf.opener import stop_opener
from pecule.statements.tables import limits
from tests.statements.bank.pdf.accounts import random_account
from tests.statements.bank.pdf.banks import BANKS, cic
from tests.statements.bank.pdf.paper import Paper
from tests.statements.support import balances, movements, read, warns

ACCOUNT = random_account(random.Random(1), 3)
HEADER = ((40, "Date"), (100, "Libellé"), (470, "Débit", "right"), (550, "Crédit", "right"))
OPENING = ((100, "Ancien solde au 31/08/2026"), (550, "100,00", "right"))
PURCHASE = ((40, "14/09"), (100, "CB BIOCOOP"), (470, "42,10", "right"))
CLOSING = ((100, "Nouveau solde au 30/09/2026"), (550, "57,90", "right"))


def drawn(*lines):
    """`None` turns the page."""
    paper = Paper()
    for cells in lines:
        if cells is None:
            paper.turn()
        else:
            paper.line(*cells, step=14)
    return paper.pdf()


def edited(data, edit):
    document, file = pypdfium2.PdfDocument(data), io.BytesIO()
    edit(document)
    document.save(file)
    document.close()
    return file.getvalue()


def blank_pages(count):
    paper = Paper()
    for _ in range(count):
        paper.canvas.rect(50, 50, 400, 600, fill=1)
        paper.canvas.showPage()
    return paper.canvas.getpdfdata()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (blank_pages(1), "scan"),
        (cic(ACCOUNT, paper=Paper(encrypt="secret")), "mot de passe"),
        (cic(ACCOUNT)[:600], "endommagé"),
        (drawn([(40, "Facture n° 12 du 14/09/2026")], [(40, "Total"), (500, "42,10")]), "Aucun tableau"),
        (drawn(HEADER, PURCHASE, CLOSING), "solde de début est introuvable"),
        (drawn(HEADER, OPENING, PURCHASE), "solde de fin est introuvable"),
        (drawn(HEADER, OPENING, ((40, "14/09/2019"), *PURCHASE[1:]), CLOSING), "14/09/2019.*période"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableInputError, match=cause):
        read(data)


def test_limits():
    with pytest.raises(LimitExceededError, match="300 pages"):
        read(blank_pages(limits.MAX_PDF_PAGES + 1))
    with pytest.raises(LimitExceededError, match="octets"):
        read(b"%PDF-1.4" + bytes(limits.MAX_PDF_BYTES))


def test_a_pdf_that_stalls_its_process_is_refused_and_the_next_is_read(monkeypatch):
    stop_opener()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_PDF_SECONDS", 0)
        with pytest.raises(UnreadableInputError, match="trop lourd"):
            read(cic(ACCOUNT))
    assert len(read(cic(ACCOUNT)).transactions) == 3


@pytest.mark.parametrize("bank", BANKS)
@pytest.mark.parametrize("page", [0, 1, -1])
def test_a_missing_page_is_never_accepted(bank, page):
    data = bank(random_account(random.Random(2), 90))
    # That bank's last page is an annex.
    annexes = int(bank.__name__ == "populaire" and page < 0)
    with pytest.raises(UnreadableInputError):
        read(edited(data, lambda document: document.del_page((page - annexes) % len(document))))


@pytest.mark.parametrize("scale", [0.3, 4])
def test_a_page_of_another_size(scale):
    paper = Paper()
    paper.canvas.setPageSize((595 * scale, 842 * scale))
    paper.canvas.scale(scale, scale)
    for cells in (HEADER, OPENING, PURCHASE, [(100, "NANTES")], CLOSING):
        paper.line(*cells)
    assert movements(read(paper.pdf())) == ["2026-09-14 -42.10 CB BIOCOOP NANTES"]


def test_a_statement_printed_sideways():
    paper = Paper()
    paper.canvas.translate(595, 0)
    paper.canvas.rotate(90)
    paper.y = 300
    for cells in (HEADER, OPENING, *[PURCHASE, ((40, "15/09"), (100, "AVOIR BIOCOOP"), (550, "42,10", "right"))] * 4):
        paper.line(*cells)
    paper.line(CLOSING[0], OPENING[1])
    assert len(read(paper.pdf()).transactions) == 8


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([OPENING, CLOSING, [], [], HEADER, PURCHASE], id="balances in a summary"),
        pytest.param([OPENING, CLOSING, [], [], HEADER, OPENING, PURCHASE, CLOSING], id="in both places"),
        pytest.param([OPENING, HEADER, PURCHASE, CLOSING], id="opening above the header"),
        pytest.param([HEADER, PURCHASE, None, OPENING, CLOSING], id="summary on the last page"),
        pytest.param([HEADER, CLOSING, PURCHASE, OPENING], id="newest first"),
        pytest.param(
            [HEADER, [(100, "Solde au 30/09/2026"), CLOSING[1]], PURCHASE, [(100, "Solde au 31/08/2026"), OPENING[1]]],
            id="newest first, told by dates",
        ),
        pytest.param(
            [[OPENING[0], (400, CLOSING[0][1])], [(100, "100,00 €"), (400, "57,90 €")], [], HEADER, PURCHASE],
            id="in boxes side by side",
        ),
        pytest.param(
            [
                HEADER,
                [(100, "Solde du dernier relevé au 31/08/2026"), OPENING[1]],
                PURCHASE,
                [(100, "Solde à nouveau au 30/09/2026"), CLOSING[1]],
            ],
            id="other words",
        ),
        pytest.param(
            [
                [*HEADER[:2], (550, "Montant", "right"), (560, "Sens")],
                OPENING,
                [*PURCHASE[:2], (530, "42,10"), (565, "D")],
                CLOSING,
            ],
            id="a column of directions",
        ),
        pytest.param(
            [HEADER, (*OPENING, (470, "0,00", "right")), PURCHASE, (*CLOSING, (470, "0,00", "right"))],
            id="beside filler zeros",
        ),
        pytest.param(
            [
                [(40, "Balance as of 2026-08-31"), OPENING[1]],
                [(40, "Balance as of 2026-09-30"), CLOSING[1]],
                HEADER,
                PURCHASE,
            ],
            id="dated in English",
        ),
        pytest.param([HEADER, OPENING, None, PURCHASE, CLOSING], id="header on the first page only"),
        pytest.param([HEADER, OPENING, PURCHASE, None, HEADER, CLOSING], id="closing alone on its page"),
        pytest.param([HEADER, OPENING, PURCHASE, CLOSING, HEADER, PURCHASE, CLOSING], id="repeated in an annex"),
        pytest.param(
            [HEADER, OPENING, PURCHASE, None, HEADER, [(100, "Report du solde"), CLOSING[1]], CLOSING],
            id="brought over",
        ),
        pytest.param([HEADER, OPENING, (*PURCHASE[:2], (470, "þ4 2,1 0¨", "right")), CLOSING], id="glyphs and spaces"),
        pytest.param([HEADER, OPENING, PURCHASE[:2], None, HEADER, PURCHASE[2:], CLOSING], id="amount overleaf"),
        pytest.param([HEADER, OPENING, PURCHASE, CLOSING[:1], CLOSING[1:]], id="amount under its words"),
        pytest.param(
            [HEADER, OPENING, PURCHASE, [(100, "Solde à reporter"), CLOSING[1]], None, HEADER, CLOSING], id="carried"
        ),
        pytest.param(
            [HEADER, OPENING, PURCHASE, [(100, "Report"), CLOSING[1]], None, HEADER, CLOSING], id="carried in a word"
        ),
    ],
)
def test_wherever_the_balances_stand(lines):
    statement = read(drawn(*lines))
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP"]
    assert (balances(statement), statement.warnings) == (["2026-08-31 100.00", "2026-09-30 57.90"], ())


def test_a_month_with_no_table():
    statement = read(drawn([(40, "Livret A n° 55500011122")], OPENING, (CLOSING[0], OPENING[1])))
    assert balances(statement)[-1] == "Livret A 55500011122 2026-09-30 100.00"


def test_a_nil_balance_has_no_amount():
    closing = ((100, "SOLDE DEBITEUR AU 30/09/2026"), (470, "42,10", "right"))
    statement = read(drawn(HEADER, [(100, "SOLDE NUL AU 31/08/2026")], PURCHASE, closing))
    assert balances(statement) == ["2026-08-31 0.00", "2026-09-30 -42.10"]


def test_a_month_end_balance_with_its_own_totals_does_not_end_the_table():
    total = ((100, "Total des mouvements"), (470, "42,10", "right"))
    month_end = ((100, "Solde au 30/09/2026"), CLOSING[1])
    october = [((40, "02/10"), *PURCHASE[1:]), total, ((100, "Solde au 05/10/2026"), (550, "15,80", "right"))]
    assert len(read(drawn(HEADER, OPENING, PURCHASE, total, month_end, *october)).transactions) == 2
    with pytest.raises(UnreadableInputError, match="solde de fin"):
        read(drawn(HEADER, OPENING, PURCHASE, month_end, october[0]))


def test_a_date_printed_once_for_a_day():
    fee = ((100, "COMMISSION"), (470, "7,90", "right"))
    statement = read(drawn(HEADER, OPENING, PURCHASE, fee, (CLOSING[0], (550, "50,00", "right"))))
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP", "2026-09-14 -7.90 COMMISSION"]


def test_a_cards_details_after_the_closing_balance_are_named_and_not_counted():
    card = [(40, "Date"), (100, "Commerce"), (200, "Opération"), (550, "Montant", "right")]
    statement = read(drawn(HEADER, OPENING, PURCHASE, CLOSING, card, [(40, "02/09"), (100, "LUDO"), (530, "9,99")]))
    assert len(statement.transactions) == 1
    assert warns(statement, "débit différé")


def test_english_words_dot_decimals_and_a_date_that_is_not_first():
    statement = read(
        drawn(
            [(40, "Opening balance 31 August 2026"), (300, "€1,000.00")],
            [(40, "Closing balance 30 September 2026"), (300, "€2,807.90")],
            [(40, "Description"), (350, "Booking date"), (550, "Amount", "right")],
            [(40, "Biocoop"), (350, "Sep 14, 2026"), (550, "-€42.10", "right")],
            [(40, "Atelier Morvan"), (350, "Sep 25, 2026"), (550, "+€1,850.00", "right")],
            [(40, "September pay")],
        )
    )
    assert movements(statement) == ["2026-09-14 -42.10 Biocoop", "2026-09-25 1850.00 Atelier Morvan September pay"]


def test_a_column_of_francs_is_no_money():
    header = (*HEADER[:2], (400, "Débit (€)", "right"), (470, "Crédit (€)", "right"), (550, "Soit en francs", "right"))
    opening = (OPENING[0], (470, "100,00", "right"), (550, "655,96", "right"))
    purchase = (*PURCHASE[:2], (400, "42,10", "right"), (550, "- 276,16", "right"))
    statement = read(drawn(header, opening, purchase, (CLOSING[0], (470, "57,90", "right"), (550, "379,80", "right"))))
    assert movements(statement) == ["2026-09-14 -42.10 CB BIOCOOP"]
