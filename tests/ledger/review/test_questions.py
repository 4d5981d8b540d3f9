import pytest

from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.review.phrasing import question_text
from pecule.ledger.review.questions import answer_to, correction_on, open_questions, question_id
from pecule.ledger.review.shareable import shareable_names
from tests.ledger.bank_files import monthly, plain_months
from tests.ledger.counted import counted, names

RENT = monthly(3, [-495] * 3, "VIR PERM MME KERBRAT JOSETTE")


def texts(text):
    asked = []
    for group in open_questions(counted(text)):
        guess = None if group.last.basis == "unknown" else group.last.category
        asked.append(" ".join(question_text(group, guess, "EUR").split()))
    return asked


def test_questions_are_plain_french_and_the_weightiest_comes_first():
    others = """2026-03-04; -64; CB ATELIER DU ZORG
        2026-03-05; 300; VIR DE HUGO BLUB
        2026-03-06; -150; CHEQUE 1234567
        2026-03-07; -3; CB BLIP
        2026-03-08; -80; CB LIDL
        """
    assert texts(RENT + others + monthly(9, [-60] * 3, "RETRAIT DAB")) == [
        "495 € chaque mois à Josette Kerbrat : est-ce votre loyer ?",
        "300 € de la part de Hugo Blub le 5 mars 2026 : est-ce un revenu ?",
        "Chèque de 150 € le 6 mars 2026 : de quoi s'agit-il ?",
        "Un retrait de 60 € chaque mois : à quoi ces espèces servent-elles surtout ?",
        "64 € chez « Atelier du Zorg » le 4 mars 2026 : de quoi s'agit-il ?",
    ]


def test_a_plain_ledger_and_a_card_s_total_raise_no_question():
    assert texts(plain_months(3) + "2026-03-30; -812.45; PRLV AMERICAN EXPRESS") == []


def test_a_month_whose_score_is_in_doubt_weighs_more():
    entries = counted("2026-02-04; -100; CB ZORG\n2026-03-04; -120; CB BLUB")
    assert [group.last.payee for group in open_questions(entries)] == ["blub", "zorg"]
    assert [group.last.payee for group in open_questions(entries, {entries[0].month})] == ["zorg", "blub"]


@pytest.mark.parametrize(
    ("asked", "next_month"),
    [
        (RENT, "2026-04-03; -508; VIR INST JOSETTE KERBRAT AVRIL"),
        (monthly(3, [-620] * 3, "CHEQUE 1234567"), "2026-04-03; -631; CHEQUE 7654321"),
        (monthly(3, [-60] * 3, "RETRAIT DAB BREST"), "2026-04-03; -60; RETRAIT DAB QUIMPER"),
        ("2026-03-03; -20; CB ZORG 02/03\n", "2026-04-03; -250; CARTE X1234 02/04 ZORG"),
    ],
)
def test_an_answer_holds_next_month(asked, next_month):
    [question] = open_questions(counted(asked))
    assert [question_id(group) for group in open_questions(counted(asked + next_month))] == [question_id(question)]
    entries = counted(asked + next_month, answer_to(question, "Santé"))
    assert {(entry.category.name, entry.basis) for entry in entries} == {("Santé", "correction")}
    assert open_questions(entries) == []


@pytest.mark.parametrize(
    ("asked", "unlike"),
    [
        (RENT, "2026-04-03; -10; VIR JOSETTE KERBRAT"),
        (RENT, "2026-04-03; 495; VIR JOSETTE KERBRAT"),
        (RENT, "2026-04-03; -495; VIR HUGO KERBRAT"),
        (monthly(3, [-620] * 3, "CHEQUE 1234567"), "2026-04-03; -500; CHEQUE 7654321"),
        ("2026-03-03; -150; CHEQUE 1234567\n", "2026-04-03; -150; CHEQUE 7654321"),
    ],
)
def test_an_answer_leaves_unlike_rows_alone(asked, unlike):
    entries = counted(asked + unlike, correction_on(counted(asked), "0", "Santé"))
    assert [entry.basis == "correction" for entry in entries] == [True] * (len(entries) - 1) + [False]


def test_a_known_payee_is_corrected_whole_or_by_row_and_the_row_wins():
    text = monthly(3, [-20, -300, -45], "CB AMAZON")
    only = correction_on(counted(text), "1", "High-tech", only=True)
    assert names(counted(text, only)) == ["Shopping", "High-tech", "Shopping"]
    assert names(counted(text, only, correction_on(counted(text), "0", "Courses"))) == [
        "Courses",
        "High-tech",
        "Courses",
    ]


def test_on_money_in_a_spending_category_is_a_refund():
    text = "2026-03-05; 300; VIR DE HUGO BLUB"
    [entry] = counted(text, correction_on(counted(text), "0", "Voyages"))
    assert (entry.bucket, entry.amount) == ("choice", 300)


def test_money_out_is_never_income_and_a_row_must_exist():
    with pytest.raises(InvalidInputError, match="ne peut pas être un revenu"):
        correction_on(counted(RENT), "0", "Revenus")
    with pytest.raises(NotFoundError):
        correction_on(counted(RENT), "9", "Santé")


def test_only_merchants_names_may_go_to_a_model():
    text = """2026-03-01; -90; CB ZORG 4412 CARTE 4974XXXXXXXX3308
        2026-03-02; -80; PRLV SEPA BLUB REF 123456789 FR76 3000 4000 0312 3456 7890 143
        2026-03-03; -70; PRLV SEPA BLIP DUPONT
        2026-03-04; -70; CB SUMUP *YSEULT TROADEC
        2026-03-05; -70; CB SARL HUGO TROADEC
        2026-03-06; -700; VIR YSEULT TROADEC
        2026-03-07; -70; Yseult Troadec
        2026-03-08; 700; AVOIR CB GLOP"""
    entries = counted(text, holder="M JEAN DUPONT")
    assert shareable_names(open_questions(entries), entries) == ["zorg", "blub"]


def test_one_question_covers_a_shop_s_spellings_and_so_does_its_answer():
    text = """2026-03-01; -40; CB ZORG BLUBBERIE
        2026-03-02; -30; CB ZORG BLUBB
        2026-03-03; -20; CARTE X1234 02/03 ZORG BLUBBERIE VITRE
        2026-03-04; -19; PAIEMENT CB 0303 BRY SUR MARNE BLIP CARTE 1234
        2026-03-05; -18; PAIEMENT CB 0403 BRY SUR MARNE GLOP CARTE 1234
        """
    questions = open_questions(counted(text))
    assert [len(question.entries) for question in questions] == [3, 1, 1]
    assert names(counted(text + "2026-04-01; -9; CB ZORG BLUBBERIE", answer_to(questions[0], "Santé")))[-1] == "Santé"


def test_a_name_said_to_be_one_s_own_holds_in_both_directions():
    text = "2026-03-05; 400; VIR DE ODILE BLUB\n2026-03-20; -130; VIR MME BLUB ODILE"
    assert names(counted(text, correction_on(counted(text), "0", "excluded"))) == ["Virements internes"] * 2


def test_a_likely_guess_is_asked_about_only_once_it_weighs():
    assert texts(monthly(3, [-40] * 3, "CB CHEZ ZORG")) == []
    assert texts(monthly(3, [-40] * 8, "CB CHEZ ZORG")) == [
        "40 € chaque mois chez « Zorg » : est-ce un restaurant ou un bar ?"
    ]


def test_train_tickets_are_asked_about_and_the_answer_spares_a_season_ticket():
    text = "2026-03-02; -120; CB SNCF CONNECT\n2026-03-05; -79; PRLV SNCF"
    [question] = open_questions(counted(text))
    assert names(counted(text, answer_to(question, "Voyages"))) == ["Voyages", "Transport"]


def test_small_withdrawals_are_one_question_which_spares_a_monthly_one():
    purse = "".join(f"2026-03-{day:02}; -{size}; RETRAIT DAB\n" for day, size in ((2, 20), (5, 80), (9, 20), (20, 40)))
    text = monthly(28, [-60] * 3, "RETRAIT DAB") + purse
    assert "160 € en 4 retraits : à quoi ces espèces servent-elles surtout ?" in texts(text)
    [question] = [group for group in open_questions(counted(text)) if group.total == 160]
    entries = counted(f"{text}2026-04-02; -40; RETRAIT DAB", answer_to(question, "Courses"))
    assert {entry.amount for entry in entries if entry.category.name == "Retraits"} == {-60}


def test_a_large_purchase_may_be_a_need_and_the_answer_spares_the_shop_s_other_rows():
    text = "2026-03-02; -549; CB DARTY\n2026-03-09; -35; CB DARTY\n"
    assert texts(text) == [
        "549 € chez « Darty » le 2 mars 2026 : est-ce une envie, plutôt qu'un achat indispensable (panne, travail) ?"
    ]
    [question] = open_questions(counted(text))
    entries = counted(f"{text}2026-04-02; -600; CB DARTY", answer_to(question, "Factures diverses"))
    assert [entry.bucket for entry in entries] == ["core", "choice", "choice"]


@pytest.mark.parametrize(("debit", "asked"), [("URSSAF BRETAGNE", 1), ("URSSAF PAJEMPLOI", 0), ("URSSAF CESU", 0)])
def test_only_the_self_employed_are_asked_about_software(debit, asked):
    text = monthly(3, [-70] * 6, "CB ADOBE") + monthly(4, [-60] * 6, "CB NETFLIX") + f"2026-03-05; -400; PRLV {debit}"
    assert len(texts(text)) == asked


def test_a_shop_that_bears_a_surname_is_not_named_to_a_model():
    text = """2026-03-01; -90; CB SARL LEFEBVRE
        2026-03-02; -80; CB SARL TROADEC ET FILS
        2026-03-03; -70; CB ETS KERBRAT
        2026-03-04; -60; PAIEMENT CB 0303 PLOUGONVEN ZORG CARTE 1234"""
    entries = counted(text)
    assert shareable_names(open_questions(entries), entries) == ["zorg"]


def test_a_monthly_sum_that_varies_is_not_told_to_the_cent():
    [text] = texts(monthly(3, [-129.20, -131.05, -127.93], "PRLV ZORG"))
    assert text.startswith("Environ 129 € chaque mois")


def test_a_shop_named_after_its_keeper_is_not_shared():
    entries = counted("2026-03-04; -64.37; CB CHEZ ZORG\n2026-03-05; -64.37; CB BLUB")
    assert shareable_names(open_questions(entries), entries) == ["blub"]


@pytest.mark.parametrize("label", ["CB SODEXO FR123", "CB RESTAURANT ADMINISTRATIF"])
def test_a_staff_canteen_is_asked_about_once_it_weighs(label):
    assert texts(f"2026-03-02; -8; {label}") == []
    text = "".join(f"2026-{month:02}-{day:02}; -8; {label}\n" for month in (3, 4) for day in range(1, 21))
    [asked] = texts(text)
    assert "plutôt que votre repas ordinaire au travail" in asked
    [question] = open_questions(counted(text))
    assert {entry.bucket for entry in counted(text, answer_to(question, "Courses"))} == {"core"}
