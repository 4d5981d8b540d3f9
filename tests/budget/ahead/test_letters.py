import pytest

from pecule.errors import InvalidInputError, NotFoundError
from pecule.services.household.ahead.letters import list_letters, write_letter
from tests.budget.ahead.households import day, store, wired
from tests.ledger.bank_files import monthly, plain_months

DOUBLE = "2026-03-09; -59; CB FNAC [PARIS]\n" * 2


def letter(kind, transaction=None):
    written = write_letter(wired(), "foyer", kind, day("05-10"), transaction)
    return written, " ".join(written.text.split())


def offered(kind):
    return [offer for offer in list_letters(wired(), "foyer", day("05-10")).letters if offer.kind == kind]


def test_a_fee_refund_lists_each_fee_and_what_passes_the_cap():
    fees = "2026-02-09; -35; FRAIS DE REJET PRLV\n2026-04-03; -8; COMMISSION D'INTERVENTION"
    store(plain_months(5), fees, monthly(2, [-7] * 5, "COTISATION CARTE"))
    written, text = letter("fees")
    assert "compte 11112222 43 € de frais" in text.lower()
    assert "9 février 2026, FRAIS DE REJET PRLV : 35,00 €" in text
    assert "D133-6). Sauf erreur de ma part, ce plafond est dépassé de 15 €" in text
    assert "R312-4-1" not in text
    assert len(written.transactions) == 2


def test_the_specific_offer_is_asked_for_on_the_rows_grounds():
    store(plain_months(5), monthly(3, [-20] * 3, "FRAIS DE REJET PRLV", first=2))
    assert "trois mois de suite, jusqu’en avril 2026" in letter("fragile")[1]


def test_a_double_charge_keeps_brackets_for_its_blanks():
    store(plain_months(5), DOUBLE)
    written, text = letter("double-charge")
    assert "deux débits de 59 €" in text
    assert "PARIS" not in written.blanks
    assert "Vos prénom et nom" in written.blanks


@pytest.mark.parametrize("kind", ["fees", "fragile", "double-charge", "cancellation"])
def test_no_letter_without_a_reason(kind):
    store(plain_months(5), DOUBLE, "2026-04-20; 59; AVOIR FNAC")
    with pytest.raises(NotFoundError):
        letter(kind)


def test_a_cancellation_cites_only_the_law_that_fits():
    contracts = {"PRLV MAIF": [-30] * 4, "CB NETFLIX": [-14] * 4, "PRLV SFR": [-20, -20, -25, -25]}
    store(plain_months(5), *(monthly(15, prices, label) for label, prices in contracts.items()))
    insurer, video, operator = (letter("cancellation", offer.transaction)[1] for offer in offered("cancellation"))
    assert ("L113-15-2" in insurer, "Code" in video, "L224-33" in operator) == (True, False, True)
    with pytest.raises(InvalidInputError):
        letter("cancellation")


def test_the_command_and_the_route_give_one_letter(api, pecule):
    store(plain_months(5), DOUBLE)
    options, query = ("--household", "foyer", "--as-of", "2026-05-10"), {"as_of": "2026-05-10"}
    [offer] = api("GET", "/households/foyer/letters", query=query)[1]["letters"]
    assert f"pecule letter double-charge {offer['transaction']}" in pecule("letter", *options).out
    _, written = api("GET", "/households/foyer/letters/double-charge", query=query)
    assert pecule("letter", "double-charge", *options).out == written["text"] + "\n"


def test_no_letter_cancels_what_a_bailiff_collects():
    store(plain_months(5), monthly(4, [-80] * 5, "PRLV SEPA SCP MARTIN HUISSIER DE JUSTICE"))
    assert offered("cancellation") == []


def test_many_fees_are_listed_by_month():
    store(
        plain_months(5), *(monthly(day_of_month, [-8] * 4, "COMMISSION D'INTERVENTION") for day_of_month in range(3, 8))
    )
    written, text = letter("fees")
    assert "février 2026, 5 prélèvements : 40,00 €" in text
    assert len(written.transactions) == 20
