import random
from dataclasses import replace

import pytest

from pecule.ledger.corrections import Corrections, correction_for
from pecule.ledger.counting.count import count, total
from tests.ledger.bank_files import monthly, plain_months
from tests.ledger.counted import counted, names, rows

PAY = monthly(27, [2000] * 4, "VIR ACME SALAIRE")


def of(text, word):
    return {(entry.category.name, entry.basis, entry.is_doubtful) for entry in counted(text) if word in entry.payee}


@pytest.mark.parametrize(
    ("series", "category", "doubtful"),
    [
        (monthly(3, [-540, -540, -540, -553], "VIR PERM MME ZORG ODILE"), "Logement", True),
        (monthly(3, [-540] * 4, "PRLV SEPA ZORG"), "Logement", True),
        (monthly(3, [-410] * 4, "VIR MME ZORG SALAIRE"), "Factures diverses", True),
        (monthly(3, [-31] * 4, "PRLV SEPA ZORG"), "Factures diverses", True),
        (monthly(3, [-8.99] * 4, "CB ZORG"), "Abonnements", True),
        ("".join(f"2026-03-{day:02}; -{60 + day}.37; CB ZORG\n" for day in (2, 9, 16, 23)), "Courses", True),
        ("2026-03-02; -61.37; CB RELAIS ZORG", "Transport", True),
        ("2026-03-02; -46; CB RELAIS ZORG", "Restaurants", False),
        ("2026-03-02; -46; CB LES ZORGS", "Restaurants", True),
        ("2026-03-02; -30.21; PAIEMENT PSC 0103 330 00 SEK ZORG CARTE 4821", "Voyages", True),
        ("2026-03-02; -60; CB MME ZORG", "Santé", True),
        ("2026-03-02; -84.97; CB WWW.ZORG.FR", "Shopping", True),
        ("2026-03-02; -84.97; CB PAYPAL *ZORG", "Shopping", True),
        ("2026-03-02; -812.46; VIR SARL ZORG", "Factures diverses", True),
        ("2026-03-02; -18; VIR INST WERO HUGO ZORG", "Entre proches", False),
        ("2026-03-02; 18; VIR INST DE HUGO ZORG RESTO", "Entre proches", False),
        (monthly(3, [80] * 4, "VIR DE MME ZORG"), "Revenus", True),
        ("2026-03-02; 900; VIR DE HUGO ZORG", "Revenus", True),
        (monthly(25, [1500, 1520, 1490, 1800], "VIR SEPA ZORG"), "Revenus", False),
    ],
)
def test_the_shape_of_a_series_gives_a_guess(series, category, doubtful):
    assert of(PAY + series, "zorg") == {(category, "guess", doubtful)}


def test_a_household_has_one_rent():
    entries = counted(plain_months(4) + monthly(3, [-540] * 4, "VIR PERM MME ZORG"))
    assert {entry.category.name for entry in entries if "zorg" in entry.payee} == {"Factures diverses"}


def test_a_rent_and_a_present_to_one_person_differ():
    entries = counted(monthly(3, [-540] * 3, "VIR MME ZORG ODILE") + "2026-03-20; -10; VIR ODILE ZORG")
    assert names(entries) == ["Logement"] * 3 + ["Entre proches"]
    assert {entry.payee_name for entry in entries} == {"Odile Zorg"}


def test_a_rent_by_cheque_stands_out_from_other_cheques():
    entries = counted(monthly(3, [-620, -620, -631], "CHEQUE 1234567") + "2026-03-20; -50; CHEQUE 7654321")
    assert names(entries) == ["Logement"] * 3 + ["Non classé"]


def test_small_sums_from_people_can_be_a_living():
    lessons = "".join(f"2026-03-{day:02}; 45; VIR DE MME ZORG{'ABCDEF'[day]}\n" for day in range(1, 6))
    assert {(entry.bucket, entry.is_doubtful) for entry in counted(lessons)} == {("income", True)}


def test_an_insurer_s_large_monthly_payment_is_a_pension_and_a_small_one_a_refund():
    entries = counted(monthly(2, [340] * 3, "VIR MALAKOFF HUMANIS") + "2026-03-20; 22; VIR MALAKOFF HUMANIS")
    assert names(entries) == ["Revenus"] * 3 + ["Santé"]


def test_a_name_seen_on_both_sides_of_a_move_is_the_household_s():
    text = """2026-03-02; -500; VIR M JEAN DUPONT; A
        2026-03-02; 500; VIR DE JEAN DUPONT; B
        2026-04-02; 700; VIR DE M DUPONT JEAN; A
        2026-04-03; 700; VIR DE ODILE DUPONT; A"""
    assert [entry.bucket for entry in counted(text)] == ["excluded"] * 3 + ["income"]


def test_the_holder_s_surname_alone_is_a_doubtful_own_transfer():
    [entry] = counted("2026-03-02; 700; VIR DE M OU MME DUPONT", holder="M JEAN DUPONT")
    assert (entry.bucket, entry.is_doubtful) == ("excluded", True)


def test_round_sums_that_come_and_go_under_one_name_are_doubtful_own_transfers():
    text = monthly(2, [-200, -300], "VIR JEAN DUPONT") + monthly(20, [150, 100], "VIR DE JEAN DUPONT")
    assert {(entry.bucket, entry.is_doubtful) for entry in counted(text)} == {("excluded", True)}


def test_equal_small_sums_with_two_friends_are_no_own_transfer():
    entries = counted(PAY + "2026-03-02; -20; VIR HUGO ZORG; A\n2026-03-03; 20; VIR DE ODILE BLUB; B")
    assert not any(entry.paired for entry in entries)


@pytest.mark.parametrize(
    "invoices",
    [
        "2026-01-29; 1200; VIR ZORG FACTURE 12\n2026-03-03; 1200; VIR ZORG FAC 13\n2026-03-30; 1200; VIR ZORG FA 14",
        "2026-01-29; 1200; VIR ZORG\n2026-03-03; 2900; VIR ZORG\n2026-03-30; 1900; VIR ZORG",
    ],
)
def test_an_invoice_is_not_a_slipped_pay(invoices):
    assert [entry.month.number for entry in counted(invoices)] == [1, 3, 3]


@pytest.mark.parametrize(
    "in_wallet",
    [
        "2026-03-14; -59; Zalando; PayPal\n2026-03-14; 59; Approvisionnement PayPal; PayPal",
        "2026-03-14; -59; Zalando; PayPal",
    ],
)
@pytest.mark.parametrize("at_bank", ["2026-03-20; -59; PRLV SEPA PAYPAL EUROPE", "2026-03-14; -59; CB PAYPAL *ZALANDO"])
def test_a_wallet_s_purchase_and_the_debit_that_funds_it_count_once(in_wallet, at_bank):
    entries = counted(f"{in_wallet}\n{at_bank}; Courant\n2026-03-21; -59; PRLV SEPA PAYPAL EUROPE; Courant")
    assert sorted(entry.category.name for entry in entries if entry.is_spending) == ["Shopping", "Vêtements"]
    assert total(entries, "income") == 0


def test_the_kind_of_an_account_outweighs_its_name():
    text = """2026-03-02; -300; VIR M DUPONT; Courant
        2026-03-02; 300; VIR M DUPONT; Pécule
        2026-03-05; -900; ECHEANCE PRET; Courant
        2026-03-05; 640; CAPITAL; Immo
        2026-03-09; -35; ZORG; Visa
        2026-03-31; -80; DEPENSES CARTE X1091; Courant"""
    assert [entry.bucket for entry in counted(text)] == [
        "compound",
        "excluded",
        "core",
        "excluded",
        "choice",
        "excluded",
    ]


def test_neither_order_nor_ids_change_an_entry():
    text = "".join(
        f"2026-03-02; {amount}; {label}; {account}\n"
        for amount in (-200, 200)
        for label in ("VIR M DUPONT", "VIR LIVRET A", "ZORG")
        for account in "ABC"
    )

    def outcome(given):
        return {replace(entry.transaction, id=""): (entry.category, entry.risk) for entry in count(given)}

    for seed in range(5):
        shuffled = [replace(row, id="") for row in rows(text)]
        random.Random(seed).shuffle(shuffled)
        assert outcome(shuffled) == outcome(rows(text))


def test_a_large_monthly_transfer_is_no_refund_whatever_it_is_called():
    assert of(PAY + monthly(6, [3600, 4100, 3900], "VIR SELARL ZORG REGUL"), "zorg") == {("Revenus", "guess", True)}
    assert of(PAY + "2026-03-06; 3600; VIR SELARL ZORG REGUL", "zorg") == {("Santé", "merchant", True)}


@pytest.mark.parametrize(("amount", "category"), [("-42.50", "Restaurants"), ("-42.37", "Non classé")])
def test_a_name_with_an_article_and_a_menu_s_price_is_a_restaurant(amount, category):
    [entry] = counted(f"2026-03-02; {amount}; CB LE ZORG")
    assert (entry.category.name, entry.is_doubtful) == (category, True)


def test_a_habit_confirms_a_name_that_only_hints_at_groceries():
    visits = [f"2026-03-{day:02}; -{60 + day}.37; CB ZORGDIS\n" for day in (2, 9, 16, 23)]
    assert of(visits[0], "zorg") == {("Courses", "guess", True)}
    assert of("".join(visits), "zorg") == {("Courses", "guess", False)}


@pytest.mark.parametrize("payer", ["CAF DU NORD", "CAF DE PARIS", "CAF DES VOSGES"])
def test_every_caf_pays_an_income(payer):
    [entry] = counted(f"2026-03-05; 151; VIR {payer}")
    assert (entry.category.name, entry.risk) == ("Revenus", 0)


@pytest.mark.parametrize("label", ["DEPENSES CARTE X1091", "PRLV AMERICAN EXPRESS"])
@pytest.mark.parametrize("parts", [[-80], [-50, -30]])
def test_a_corrected_or_split_card_total_gives_way_to_its_purchases(label, parts):
    text = "".join(f"2026-03-31; {part}; {label}; Courant\n" for part in parts)
    said = Corrections([correction_for(counted(text), "Courses", "payee")])
    given = [replace(row, split_from="whole" if len(parts) > 1 else "") for row in rows(text)]
    assert total(count(given, corrections=said), "core") == 80
    export = rows("2026-03-09; -35; CB FNAC; Courant\n2026-03-12; -45; CB ZARA; Courant")
    assert total(count([*given, *export], corrections=said), "core", "choice") == 80


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("PAIEMENT CB 0503 PLOUGONVEN ZORG CARTE 1234", "Zorg"),
        ("PAIEMENT PSC 0503 PONT L ABBE ZORG BLUB CARTE 1234", "Zorg Blub"),
        ("PAIEMENT CB 0503 BRY SUR MARNE ZORG CARTE 1234", "Zorg"),
        ("PAIEMENT CB 0503 MONTIGNY LE B ZORG CARTE 1234", "Zorg"),
        ("PAIEMENT CB 0503 ST RENAN LE ZORG BLEU CARTE 1234", "Le Zorg Bleu"),
        ("PAIEMENT CB 0503 PARIS 15 ZORG CARTE 1234", "Zorg"),
        ("PAIEMENT CB 0503 ZORG CARTE 1234", "Zorg"),
        ("VIR M LE ZORG ERWAN", "Erwan Le Zorg"),
        ("VIR AUGUSTIN DE ZORG", "Augustin de Zorg"),
        ("VIR DE ZORG ODILE", "Odile Zorg"),
    ],
)
def test_a_payee_s_name_has_its_particle_and_no_town(label, name):
    assert counted(f"2026-03-05; -20; {label}")[0].payee_name == name


def test_a_transfer_to_oneself_that_names_a_broker_is_savings():
    assert names(counted("2026-03-02; -250; VIR JEAN DUPONT DEGIRO", holder="M JEAN DUPONT")) == ["Épargne"]


@pytest.mark.parametrize(
    ("row", "risk"),
    [
        ("-61.37; CB COMPTOIR ZORG", 35),
        ("-61.50; CB RELAIS ZORG", 15),
        ("-40; CB ESSO CAMPING", 15),
        ("-40; CB ESSO", 0),
    ],
)
def test_a_label_or_a_price_that_tells_against_a_category_raises_its_risk(row, risk):
    assert counted(f"2026-03-02; {row}")[0].risk == risk


def test_a_note_before_the_payee_does_not_split_a_rent():
    notes = ("BLIP", "BLUB BLOB", "BLAP")
    text = "".join(
        f"2026-0{month}-03; -540; VIR SEPA EMIS /MOTIF {note} /BEN ZORG /REFDO 12345\n"
        for month, note in enumerate(notes, 1)
    )
    assert names(counted(text)) == ["Logement"] * 3


@pytest.mark.parametrize(
    ("text", "category", "doubtful"),
    [
        ("2026-03-09; 940; VIR SEPA MSA DU LANGUEDOC", "Revenus", True),
        (monthly(5, [480] * 2, "VIR MSA PRESTATIONS"), "Revenus", True),
        (monthly(5, [149] * 4, "VIR MUTUALITE SOCIALE AGRICOLE"), "Revenus", True),
        (monthly(5, [480] * 4, "VIR MSA PRESTATIONS") + monthly(9, [940] * 4, "VIR MSA DU LANGUEDOC"), "Revenus", True),
        ("2026-03-09; 940; VIR MSA RETRAITE", "Revenus", False),
        ("2026-03-09; 24; VIR MSA PRESTATIONS", "Santé", False),
        ("2026-03-09; 180; VIR MSA PRESTATIONS SANTE", "Santé", False),
        ("2026-03-09; 180; VIR MSA REMBOURSEMENT", "Santé", False),
        ("2026-03-09; -420; PRLV SEPA MSA DU LANGUEDOC", "Impôts", False),
    ],
)
def test_the_msa_pays_benefits_as_well_as_refunds_and_collects_contributions(text, category, doubtful):
    assert {(entry.category.name, entry.is_doubtful) for entry in counted(text)} == {(category, doubtful)}


def test_the_msa_s_health_refund_is_not_taken_off_its_contributions():
    assert names(counted("2026-03-05; -420; PRLV MSA\n2026-03-09; 24; VIR MSA")) == ["Impôts", "Santé"]


def test_two_pensions_from_one_payer_are_income_and_its_lone_payment_a_refund():
    text = monthly(2, [340] * 3, "VIR CPAM") + monthly(12, [610] * 3, "VIR CPAM") + "2026-03-20; 190; VIR CPAM"
    assert names(counted(text)) == ["Revenus"] * 6 + ["Santé"]


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("-100; VIR CPTE A CPTE EMIS /MOTIF EPARGNE /BEN LDDS /REFDO 123", "LDDS"),
        ("-45; VIRT CPTE A CPTE EMIS SUR LE P.E.L 1231231", "PEL"),
        ("-45; VIR CPTE A CPTE EMIS", "Virement entre comptes"),
        ("45; VIR CPTE A CPTE RECU /DE M JEAN DUPONT /MOTIF BLIP", "Jean Dupont"),
        ("-45; VIR CPTE JOINT", "Cpte Joint"),
        ("-50; VIR SEPA VERS LIVRET A", "Livret A"),
        ("-12; CB LE LIVRET ZORG", "Le Livret Zorg"),
        ("-700; ECHEANCE PRET 0123 45", "Prêt"),
        ("-700; PRET 00123 ECHEANCE 05/03", "Prêt"),
        ("-700; ECHEANCE PRET IMMOBILIER", "Prêt immobilier"),
        ("-70; PRLV SEPA COFIDIS ECHEANCE PRET", "Cofidis"),
        ("-900; DEPENSES CARTE X1234 AU 20/03/26", "Relevé de carte"),
        ("900; VIR STRIPE FACT 2026-12", "Stripe"),
        ("900; VIR STRIPE TECHNOLOGY EUROPE LTD", "Stripe"),
        ("900; VIR SEPA RECU /FRM STRIPE /EID ST-AB12CD34EF /RNF", "Stripe"),
        ("900; VIR SEPA RECU /FRM ZORG /EID BLIP /RNF BLAP", "Zorg"),
        ("-20; CB STRIPE", "Paiement par carte"),
    ],
)
def test_a_bank_s_own_operation_or_a_payout_has_a_plain_name(row, name):
    assert counted(f"2026-03-05; {row}")[0].payee_name == name


@pytest.mark.parametrize(
    ("label", "category"),
    [
        ("CARTE X1234 04/03 ZORG COMMERCE ELECTRONIQUE", "Shopping"),
        ("CB REST UNIV ZORG", "Enfants et études"),
        ("CB LVC ZORG", "Courses"),
        ("CB SQSP* INV123456789", "Abonnements"),
    ],
)
def test_a_short_form_or_a_bank_s_mark_of_the_web_gives_a_category(label, category):
    assert names(counted(f"2026-03-05; -20; {label}")) == [category]
