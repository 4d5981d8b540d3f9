import datetime as dt

import pytest

from pecule.questions.amounts import read_amounts, read_spelt_numbers
from pecule.questions.dates.spans import ImpossibleDateError, read_periods
from pecule.questions.dates.when import Calendar
from pecule.questions.words import language_of, split

TODAY = dt.date(2026, 12, 26)


def periods(words):
    sentence = split(words)
    read_spelt_numbers(sentence)
    read_periods(sentence, Calendar(TODAY), None)
    return " ; ".join(str(piece.period) for piece in sentence.pieces if piece.period)


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("cet été", "1 Jun – 31 Aug 2026"),
        ("l'hiver dernier", "1 Dec 2025 – 28 Feb 2026"),
        ("depuis la rentrée", "1 Sep – 26 Dec 2026"),
        ("l'an dernier", "1 Jan – 31 Dec 2025"),
        ("l'an dernier en mars", "March 2025"),
        ("en décembre dernier", "December 2025"),
        ("entre mars et juin", "1 Mar – 30 Jun 2026"),
        ("de novembre à février", "1 Nov 2025 – 28 Feb 2026"),
        ("en mars et avril 2025", "March 2025 ; April 2025"),
        ("en juin et en mars", "June 2026 ; March 2026"),
        ("juin vs juin 2025", "June 2026 ; June 2025"),
        ("du 3 au 9 mai", "3–9 May 2026"),
        ("la semaine dernière", "14–20 Dec 2026"),
        ("la semaine du 14 octobre", "12–18 Oct 2026"),
        ("les trois derniers mois", "27 Sep – 26 Dec 2026"),
        ("last 3 full months", "1 Sep – 30 Nov 2026"),
        ("last 90 days", "28 Sep – 26 Dec 2026"),
        ("Q3", "1 Jul – 30 Sep 2026"),
        ("au 2e trimestre 2025", "1 Apr – 30 Jun 2025"),
        ("depuis le début de l'année", "1 Jan – 26 Dec 2026"),
        ("depuis le début du mois", "1–26 Dec 2026"),
        ("le 03/04", "3 Apr 2026"),
        ("ça a été une rentrée d'argent de 2000 €", ""),
    ],
)
def test_periods_as_people_say_them(words, read):
    assert periods(words) == read


@pytest.mark.parametrize("words", ["le 31 février", "2026-13", "the last 999 years"])
def test_a_day_that_cannot_be_is_refused(words):
    with pytest.raises(ImpossibleDateError):
        periods(words)


@pytest.mark.parametrize(
    ("words", "amount"),
    [("1 200,50 €", 1200.5), ("$1,200.50", 1200.5), ("1.200 euros", 1200), ("2,5k", 2500), ("deux cents balles", 200)],
)
def test_amounts(words, amount):
    sentence = split(words)
    read_spelt_numbers(sentence)
    read_amounts(sentence)
    assert [piece.number for piece in sentence.pieces] == [amount]


@pytest.mark.parametrize(("words", "language"), [("Combien me doit Orme ?", "fr"), ("who owes me", "en")])
def test_the_language_is_the_questions(words, language):
    assert language_of(words, "fr") == language_of(words, "en") == language
