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
    r"(?<!par )(?<!en )(?<!ma )(?<!la )(?<!de )(?<!ts )(?<!ment )cb": "combien",
    r"(?:(?<=\ble )|(?<=\bce )|(?<=\bdu )|(?<=par )|(?<=\d ))moi|moi(?= dernier| ci)": "mois",
    r"(?<=moyenne )(?:a la|en) fin (?:du|de) mois": "mensuellement",
    r"(?<=derniers )temps": "mois",
    r"(?:(?<=cette )|(?<=\bl ))ann?e": "annee",
    r"(?<!\bi )(?<!we )(?<!to )trim": "trimestre",
    r"(?<=this )weeks": "week",
    r"(?<=this )months": "month",
    # Who wants to know changes nothing.
    r"(?:mon|ma|notre|le|la) (?:expert )?(?:comptable|banquier|banquiere|conseillere?|associee?|femme|mari|fille|fils)"
    r" (?:(?:me|nous) demande|(?:veut|voudrait|aimerait) savoir)(?: si)?"
    r"|(?:my|our|the) (?:accountant|banker|bookkeeper|partner|wife|husband|boss)"
    r" (?:is asking|asks|asked|wants|needs)(?: to know)?(?: if| whether)?": "hein",
    # « Non, en mai » corrects the last question, and « …, non ? » asks for a nod. Neither leaves anything out.
    r"^(?:non|no|nan)(?= (?:,|en|in|pour|for|je|i|plutot|chez|pardon|le|la|les)(?!\S))": "et",
    # Further on, it takes back what was just said.
    r"(?<=\S )(?:(?:enfin|ah) non(?: ,)?(?: pardon| plutot)?|non(?: ,)? (?:pardon|plutot|attends)|non(?= en | chez )"
    r"|no(?: ,)? (?:sorry|wait)|(?:sorry|no)(?: ,)? i meant?)": "correction",
    r"(?:ou )?(?:non|nan)(?:$|(?= combien| ,))|ou pas$|or not$": "hein",
}
# This « plus » compares nothing.
_NO_LONGER = re.compile(r"\bne? (?:(?:me|nous|m) )?\w+ plus\b(?! (?:de|d|que|qu)\b)")
_HESITATION = re.compile("h?euh+|heu+|u+[mh]+|erm|hm+")
_STAMMERED = ("de", "du", "le", "la", "les", "en", "au", "chez", "depuis", "the", "in", "of", "last")
_ADDITION = re.compile(r"(?<!\ble)(?<!\bles)(?<!\bla) \+ (?!d[e'’]|qu|en |chez |gros|cher|\d)")
_DECIMALS = re.compile(r"[.,](\d{1,2})$")
_MAX_DIGITS = 12


def split(question: str) -> Sentence:
    pieces = []
    text = _ENGLISH_CONTRACTION.sub("", unicodedata.normalize("NFKC", f" {question}"))
    for token in _TOKEN.finditer(_ADDITION.sub(" & ", text)):
        pieces += [Piece(word, token[0]) for word in _plain(token).split()]
    sentence = Sentence(_without_stammers(pieces))
    text = sentence.text
    for negation in _NO_LONGER.finditer(text):
        sentence.pieces[text.count(" ", 0, negation.end())].word = "pas"
    for pattern, word in _TOLD_BY_NEIGHBOURS.items():
        sentence.claim(pattern, partial(_as_word, word))
    return sentence


def _without_stammers(pieces: list[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        is_repeated = bool(kept) and kept[-1].word == piece.word and piece.word in _STAMMERED
        if not is_repeated and not _HESITATION.fullmatch(piece.word):
            kept.append(piece)
    return kept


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
