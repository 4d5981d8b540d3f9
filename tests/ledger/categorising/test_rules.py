import pytest

from pecule.errors import InvalidInputError, LimitExceededError
from pecule.ledger.categorising.rules import MAX_RULES, Rules
from tests.ledger.bank_files import buckets, imported


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("Café Zörg = courses", ("Courses", "core")),
        ("zorg = groceries", ("Courses", "core")),
        ("zorg = Voile (choice)", ("Voile", "choice")),
        ("zorg = Voile (Envies)", ("Voile", "choice")),
        ("zorg = Voile (necessite)", ("Voile", "core")),
        ("port = Voile (core)\nzorg = voile", ("Voile", "core")),
        ("zorg = excluded", ("Virements internes", "excluded")),
        ("# zorg = Courses\n\nformat = 1\nzorg = Santé\ncafe = Courses", ("Santé", "core")),
        ("zor = Courses", ("Loisirs", "choice")),
        ("zorg = Revenus", ("Loisirs", "choice")),
    ],
)
def test_first_fitting_rule_comes_before_the_bank_and_the_table(rules, expected):
    [row] = imported("2026-03-02; -20; CB CAFE DE ZORG123 02/03; ; Loisirs", rules=rules).transactions
    assert (row.category, row.bucket) == expected


def test_rule_is_not_undone_by_a_matching_transfer():
    rows = "2026-03-02; -500; VIR DUPONT; A\n2026-03-02; 500; VIR MARTIN; B"
    assert buckets(imported(rows, rules="dupont = Logement")) == ["core", "income"]


def test_suggested_pattern_fixes_an_unknown_label():
    rows = "2026-03-02; -20; CB SARL LES 3 ZORGS DE KERLOA4412 02/03\n2026-03-09; -20; CHEQUE 1234567"
    rules = "\n".join(f"{item.pattern} = Courses" for item in imported(rows).unknown.largest)
    assert buckets(imported(rows, rules=rules)) == ["core", "core"]


def test_every_fault_is_listed_with_its_line():
    with pytest.raises(InvalidInputError) as raised:
        Rules.parse("zorg\n\nzorg = Coursse\n= Courses\nzorg = Courses (choice)")
    assert [fault.place for fault in raised.value.faults] == ["ligne 1", "ligne 3", "ligne 4", "ligne 5"]
    assert "Coursse (nécessité)" in raised.value.faults[1].message


def test_too_many_rules():
    with pytest.raises(LimitExceededError):
        Rules.parse("zorg = Courses\n" * (MAX_RULES + 1))
