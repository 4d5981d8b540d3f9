"""A figure opens rows that add up to it."""

import re
from html import unescape

import pytest

from pecule.delivery.figures import Figure, cut_at_figures
from pecule.money import rounded, typed_amount
from pecule.periods import Month
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.monthly.stored_advice import advice_at_once
from pecule.web.finding_rows import with_cited_rows
from tests.web.support import NAME, bank_file, words_of


def opened_figures(html):
    return re.findall(r'<a class="opens" href="(/operations[^"]*)">([^<]*€)</a>', html)


def totals_at(site, address):
    totals = re.search(r'<p class="totals.*?</p>', site.get(unescape(address)).text, re.DOTALL)[0]
    return [typed_amount(amount) for amount in re.findall(r"<strong>([^<]*)", totals)]


def test_the_totals_in_a_report_s_sentences_open_their_rows(demo):
    figures = opened_figures("".join(re.findall(r'<p class="prose">.*?</p>', demo.get("/bilan").text)))
    assert len(figures) >= 3
    for address, amount in figures:
        assert typed_amount(amount) in totals_at(demo, address), address


def test_the_history_s_totals_open_their_rows(demo):
    figures = [figure for figure in opened_figures(demo.get("/historique", mois=3).text) if "_" in figure[0]]
    assert len(figures) > 6
    for address, amount in figures[:7]:
        assert typed_amount(amount) in [rounded(total, 0) for total in totals_at(demo, address)], address


def test_an_amount_that_only_equals_a_total_opens_nothing():
    rent = Figure("Logement", "690 €")
    text = "Visez 690 €. Logement : 1 690 € sur deux mois, 690 € ce mois-ci, 690 € en mai."
    pieces = list(cut_at_figures(text, [rent]))
    assert "".join(piece for piece, _ in pieces) == text
    assert [pieces[index + 1][0] for index, (_, figure) in enumerate(pieces) if figure] == [" ce mois-ci, "]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("5/10", "1 opération"), ("05/10/2026", "1 opération"), ("05/10/25", "Aucune"), ("courses", "2 opérations")],
)
def test_a_search_takes_a_day_or_a_category(blank, typed, found):
    blank.upload(bank_file("05/10/2026;CB LIDL;-8,00", "15/10/2026;CB ALDI;-9,00", "16/10/2026;EDF;-40,00"))
    assert found in words_of(blank.get("/operations", q=typed))


def test_findings_open_the_rows_that_they_speak_of(demo):
    findings = with_cited_rows(
        advice_at_once(demo.wiring, NAME, Month(2026, 11)).advice, open_ledger(demo.wiring, NAME)
    )
    amounts = {row.id: str(-row.amount) for row in demo.rows()}
    cited = {finding.kind: [amounts[row] for row in finding.transactions] for finding in findings.findings}
    assert cited["double_charge"] == ["79.90", "79.90"]
    assert cited["instalments"] == ["137.25", "137.25"]
    assert cited["yearly_bill"] == ["412.80"]
    assert set(cited["price_rise"]) == {"34.99", "39.99"}
    assert demo.get("/bilan").text.count('href="/operations?id=') >= 4
