"""From what was typed to plain words, numbers and dates."""

import re
import unicodedata
from functools import partial

from pecule.questions.lexicon import engine_table
from pecule.questions.query import Tongue
from pecule.questions.sentence import Piece, Sentence
from pecule.text import fold

_TOKEN = re.compile(
    r"(?P<date>\d{4}-\d\d(?:-\d\d)?(?!\d)|\d{1,2}/\d{1,4}(?:/\d{2,4})?|\d{1,2}[.-]\d{1,2}[.-]\d{2,4})"
    r"|(?P<number>(?:\d{1,3}(?: \d{3}(?!\d))+|\d+)(?:[.,]\d+)*)(?=(?:[kmlej]|eur|euros?|cr|mois|jours)?(?![^\W_]))"
    r"|(?P<word>[^\W_]+)"
    r"|(?P<sign>[<>]=?|[€$£₹%&+,/≥≤])",
    re.IGNORECASE,
)
_SIGNS = {
    "€": "euros", "$": "dollars", "£": "pounds", "₹": "rupees", "%": "percent", "&": "and", "+": "plus", ",": ",",
    "/": "per", ">": "over", "<": "under", ">=": "at least", "≥": "at least", "<=": "at most", "≤": "at most",
}  # fmt: skip
_ENGLISH_CONTRACTION = re.compile(r"(?<=n)['’](?=t\b)|(?<=\bi)['’](?=m\b|ve\b)|(?<=what|.how|.who)['’](?=s\b)", re.I)
# « Où » asks for a place and « ou » offers a choice; « dû » is owed.
_TOLD_BY_ACCENT = {"où": "where", "dû": "due"}
# « cb » is otherwise a bank card.
_TOLD_BY_NEIGHBOURS = {
    r"(?<!par )(?<!en )(?<!ma )(?<!la )(?<!de )(?<!ts )(?<!nt )cb": "combien",
    r"(?:(?<=le )|(?<=ce )|(?<=du )|(?<=par )|(?<=\d ))moi|moi(?= dernier| ci)": "mois",
    r"(?<=derniers )temps": "mois",
    r"(?<!\bi )(?<!we )(?<!to )trim": "trimestre",
    r"(?<=this )weeks": "week",
    r"(?<=this )months": "month",
    # « Non, en mai » corrects the last question, and « …, non ? » asks for a nod. Neither leaves anything out.
    r"^(?:non|no|nan)(?= (?:,|en|in|pour|for|je|i|plutot|chez|pardon|le|la|les)(?!\S))": "et",
    r"(?:ou )?(?:non|nan)(?:$|(?= combien| ,))|ou pas$|or not$": "hein",
}
_ADDITION = re.compile(r"(?<!\ble)(?<!\bles)(?<!\bla) \+ (?!d[e'’]|qu|en |chez |gros|cher|\d)")
_DECIMALS = re.compile(r"[.,](\d{1,2})$")
_MAX_DIGITS = 12


def split(question: str) -> Sentence:
    pieces = []
    text = _ENGLISH_CONTRACTION.sub("", unicodedata.normalize("NFKC", f" {question}"))
    for token in _TOKEN.finditer(_ADDITION.sub(" & ", text)):
        pieces += [Piece(word, token[0]) for word in _plain(token).split()]
    sentence = Sentence(pieces)
    for pattern, word in _TOLD_BY_NEIGHBOURS.items():
        sentence.claim(pattern, partial(_as_word, word))
    return sentence


def _as_word(word: str, _: dict[str, str]) -> Piece:
    return Piece(word, "")


def plain_words(text: str) -> list[str]:
    return [word for word in split(text).words if word != ","]


def language_of(question: str, usual: Tongue) -> Tongue:
    words = fold(_ENGLISH_CONTRACTION.sub("", f" {question}")).split()
    markers = engine_table()["language"]
    french = sum(word in markers["fr"].split() for word in words)
    english = sum(word in markers["en"].split() for word in words)
    french += bool(re.search("[éèêàçù]", question))
    if french == english:
        return usual
    return "fr" if french > english else "en"


def _plain(token: re.Match[str]) -> str:
    said = token[0]
    if token["date"]:
        return said
    if token["number"]:
        return _number(said)
    if token["sign"]:
        return _SIGNS[said]
    word = _TOLD_BY_ACCENT.get(said.lower()) or fold(said)
    shorthand: dict[str, str] = engine_table()["shorthand"]
    return shorthand.get(word, word)


def _number(said: str) -> str:
    """`1 200,5`, `1,200.50` and `1.200` need no locale: money has two decimals at most."""
    decimals = _DECIMALS.search(said)
    whole = re.sub(r"\D", "", said[: decimals.start()] if decimals else said)
    if len(whole) > _MAX_DIGITS:
        return f"n{whole}"
    return f"{whole}.{decimals[1]}" if decimals else whole
