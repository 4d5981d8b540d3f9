from decimal import Decimal

import pytest

from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.keeping.said import SplitPart
from pecule.services.household.importing.history import undo_import
from pecule.services.household.keeping.corrections import correct, list_corrections, remove_correction, split
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.keeping.rules import RulesFile, add_rule, list_rules, remove_rule
from pecule.services.household.keeping.transactions import TransactionFilter, as_csv, list_transactions
from tests.services.household.stores import add, month_rows, months, ofx

ZORG = "2026-03-05; -40; CB ZORG 0503; 12345678\n2026-03-19; -45; CB ZORG 1903; 12345678\n"


def rows(wiring, **wanted):
    return list_transactions(wiring, "moi", TransactionFilter(**wanted)).transactions


def categories(wiring):
    return [row.category for row in rows(wiring, search="zorg")]


def parts(*given):
    return [SplitPart(amount=Decimal(amount), category=category) for amount, category in given]


def test_a_payee_is_corrected_for_past_and_future_until_the_correction_is_removed(either):
    add(either, ZORG)
    corrected = correct(either, "moi", rows(either)[1].id, "pharmacie")
    assert [month.total_core for month in corrected.months] == [85]
    add(either, ZORG + "2026-04-02; -38; CB ZORG 0204; 12345678")
    assert [(row.category, row.basis) for row in rows(either)] == [("Santé", "correction")] * 3
    assert remove_correction(either, "moi", corrected.correction.id).corrections == []
    assert "Santé" not in categories(either)


def test_a_correction_made_twice_is_kept_once(local):
    add(local, ZORG)
    for _ in range(2):
        correct(local, "moi", rows(local)[0].id, "Santé", only=True)
    assert len(list_corrections(local, "moi").corrections) == 1


def test_a_payees_correction_counts_again_only_the_years_that_it_is_in(local):
    def pages():
        return open_ledger(local, "moi").read(lambda ledger: [one.page for one in ledger.counted.quarters.values()])

    add(local, "2020-03-05; -9; CB ZORG 0503; 12345678\n2023-03-05; -9; CB LIDL; 12345678\n" + ZORG)
    before = pages()
    corrected = correct(local, "moi", rows(local)[-1].id, "Santé")
    assert categories(local) == ["Santé"] * 3
    assert [old == new for old, new in zip(before, pages(), strict=True)] == [False, True, False]
    remove_correction(local, "moi", corrected.correction.id)
    assert "Santé" not in categories(local)


def test_one_row_is_corrected_alone_and_then_follows_its_payee(local):
    add(local, ZORG)
    first = rows(local)[0].id
    correct(local, "moi", first, "Santé", only=True)
    assert categories(local) == ["Santé", None]
    correct(local, "moi", first, "Courses")
    assert categories(local) == ["Courses", "Courses"]


def test_a_correction_outlives_the_file_that_it_was_made_on(local):
    first = add(local, ZORG)
    correct(local, "moi", first.transactions[0].id, "Santé", only=True)
    add(
        local, ofx("12345678", [("2026-03-06", -40, "ZORG PARIS", "A0001"), ("2026-03-19", -45, "ZORG PARIS", "A0002")])
    )
    undo_import(local, "moi", first.import_id)
    assert categories(local) == ["Santé", None]


def test_a_category_of_ones_own_is_known_by_its_name_afterwards(local):
    add(local, ZORG)
    correct(local, "moi", rows(local)[0].id, "Cheval (core)", only=True)
    correct(local, "moi", rows(local)[1].id, "cheval", only=True)
    assert (len(rows(local, category="Cheval")), months(local)[3].total_core) == (2, 85)
    with pytest.raises(InvalidInputError):
        correct(local, "moi", rows(local)[1].id, "Cheval (choice)")


@pytest.mark.parametrize(("row_id", "error"), [("202603-ffffffff", NotFoundError), ("209913-x", NotFoundError)])
def test_an_unknown_row(local, row_id, error):
    add(local, ZORG)
    with pytest.raises(error):
        correct(local, "moi", row_id, "Santé")


def test_a_row_is_split_and_stays_so(local):
    add(local, ZORG)
    row = rows(local)[0].id
    split(local, "moi", row, parts(("10", "Loisirs"), ("30", "Santé")))
    made = split(local, "moi", row, parts(("25.50", "Courses"), ("14.50", "Cadeaux")))
    assert add(local, ("again.csv", ZORG)).already_known == 2
    assert [(f"{part.amount:.2f}", part.category) for part in rows(local, ids=[row])] == [
        ("-25.50", "Courses"),
        ("-14.50", "Cadeaux et dons"),
    ]
    assert [one.id for one in list_corrections(local, "moi").corrections] == [made.correction.id]
    remove_correction(local, "moi", made.correction.id)
    assert [one.amount for one in rows(local)] == [-40, -45]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([("10", "Courses"), ("20", "Santé")], "Les parts font 30"),
        ([("40", "Courses"), ("0", "Santé")], "non nul"),
        ([("10", "Courses"), ("30", "Revenus")], "pas être un revenu"),
    ],
)
def test_a_wrong_split_is_refused(local, given, message):
    add(local, ZORG)
    with pytest.raises(InvalidInputError, match=message):
        split(local, "moi", rows(local)[0].id, parts(*given))


def test_stored_rules_follow_the_file_and_keep_what_was_changed_here(local):
    add(local, ZORG, rules=RulesFile("rules.txt", "# mes règles\nzorg = Santé\nfnac = Loisirs"))
    add(local, month_rows(4))
    assert categories(local) == ["Santé"] * 2
    remove_rule(local, "moi", list_rules(local, "moi").rules[0].id)
    add_rule(local, "moi", "zorg 0503 = Courses")
    add(local, month_rows(5), rules=RulesFile("rules.txt", "zorg = Santé\nugc = Loisirs"))
    assert [one.rule for one in list_rules(local, "moi").rules] == ["zorg 0503 = Courses", "ugc = Loisirs"]
    assert categories(local) == ["Courses", None]


def test_filters(local):
    add(local, month_rows(3, "Joint") + month_rows(4, "Joint"), ZORG)
    assert len(rows(local)) == 34
    assert len(rows(local, month="2026-04", category="supermarché")) == 14
    assert [row.amount for row in rows(local, search="45,00 €")] == [-45]
    assert [row.amount for row in rows(local, account="joint", bucket="income", since="2026-04")] == [2500]


def test_a_label_stays_text_in_a_spreadsheet(local):
    add(local, "2026-03-05; -40.5; =HYPERLINK(A1)")
    line = as_csv(list_transactions(local, "moi", TransactionFilter())).splitlines()[1]
    assert line.startswith("05/03/2026;-40,50;'=HYPERLINK(A1);")
