"""What a raw bank label says once its dates, references and card numbers are set aside."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from pecule.ledger.categorising.towns import after_town, starts_with_town
from pecule.text import fold

Channel = Literal["card", "direct_debit", "transfer", "cheque", "other"]

# Whom a label names is in its first words; the rest is references.
MAX_CHARACTERS_READ = 300
PAYEE_WORDS = 3
# Where the town comes first, some of its words may be left.
PAYEE_WORDS_AFTER_TOWN = 6

MEANS: dict[Channel, str] = {
    "card": "paiement par carte",
    "direct_debit": "prélèvement",
    "transfer": "virement",
    "cheque": "chèque",
    "other": "paiement",
}

_CHANNELS: tuple[Channel, ...] = ("card", "direct_debit", "transfer", "cheque")
_DATE_OR_ADDRESS = re.compile(r"\b\d{1,4}[/.:h-]\d\d(?:[/.:-]\d{2,4})?\b|\b[A-Z]{2}\d\d(?: \w{4}){3,7}")
# `C.P.A.M.` is one word, and so is `C P A M`.
_SPELT_OUT = re.compile(r"\b(?:[A-Za-z]\.){2,}[A-Za-z]\b|(?<!\S)(?:[A-Z] ){3,}[A-Z](?!\S)")
# `G20`, `AG2R` and `2000` can be part of a name; longer mixes of letters and digits are references.
_SHORT_NAME = re.compile(r"\d{1,4}|[a-z]*\d\d?[a-z]*")
ARTICLES = ("l", "le", "la", "les", "au", "aux")
_PARTICLE = re.compile(r"(?<= )(Le|La|Les|Au|Aux|De|Du|Des|Et|En|L|D)\b")
_ELIDED = re.compile(r"\b([LlDd]) (?=[AEHIOUY])")
# A name with a shop's number or a booking's code glued to it: `MONOPRIX2341`, `ESSO31816ROC1`.
_NUMBERED_NAME = re.compile(r"([a-z]{3,})\d+|\d+([a-z]{4,})|([a-z]{4,})\d{3}\w+")
# An airline glues a booking's code to its name: `EASYJETK4ZZ7B1`.
_BOOKING_CODE = re.compile(r"([a-z]{7,})\d\w{1,6}")
# `H&M067`.
_NUMBERED_INITIALS = re.compile(r"\b([A-Z]&[A-Z])\d+")
_NOTE_BEFORE_PAYEE = re.compile(r"(/MOTIF .*?)(/BEN [^/]*)")
_IN_SURNAMES = ("ben", "da", "das", "di", "dos", "el", "van")


@dataclass(frozen=True, slots=True)
class Wording:
    words: tuple[str, ...]
    channel: Channel
    # Where the payee starts in `words`, after `CB`, `PRLV SEPA` or `SUMUP`.
    start: int
    # Where references and free notes begin.
    end: int
    # The first words that name the other party: the same from one month to the next.
    payee: str
    # Whether a title or a first name suggests a private person.
    personal: bool
    # The payee without the words that follow a person's name: `marie durand` in `VIR MARIE DURAND RESTO`.
    person: str

    @property
    def town_first(self) -> bool:
        return starts_with_town(self.words)

    @property
    def article(self) -> str:
        """The one that opens the payee's name, if any."""
        before = self.words[self.start - 1] if self.start else ""
        return before if before in ARTICLES else ""

    @property
    def has_title(self) -> bool:
        """Whether « M. » or « Mme » opens the payee's name."""
        return self.start > 0 and self.words[self.start - 1] in vocabulary("title")

    @property
    def name(self) -> str:
        """The payee as a person would write it, or else the means of payment."""
        if not self.payee:
            return MEANS[self.channel].capitalize()
        if self.personal and self.channel not in ("card", "direct_debit"):
            names = sorted(self.person.split(), key=lambda word: word not in vocabulary("first_name"))
            return " ".join(map(self._with_particle, names))
        first, last = self.start, self.start
        for word in self.payee.split()[1:]:
            last = self.words.index(word, last + 1)
        if self.article:
            first -= 1
        name = " ".join(word for word in self.words[first : last + 1] if word.isalpha()).title()
        return _ELIDED.sub(r"\1'", _PARTICLE.sub(lambda found: found[0].lower(), name))

    def _with_particle(self, name: str) -> str:
        """« Le Goff », « de Villers ». Before the whole name, `DE` only says who sent the money."""
        position = self.words.index(name, self.start)
        before = self.words[position - 1] if position else ""
        if name in vocabulary("first_name"):
            return name.title()
        if before in ("le", "la", "du") or (before in _IN_SURNAMES and position > self.start):
            return f"{before} {name}".title()
        if before == "de" and position > self.start:
            return f"de {name.title()}"
        return name.title()

    def says(self, cue: str) -> bool:
        """Whether the label holds a word of that list in `data/labels.toml`."""
        return not vocabulary(cue).isdisjoint(self.words)


@lru_cache(maxsize=1 << 14)
def read_label(label: str) -> Wording:
    text = _payee_first(_name_apart(label[:MAX_CHARACTERS_READ]))
    text = _DATE_OR_ADDRESS.sub(" ", _NUMBERED_INITIALS.sub(r"\1", text))
    words = fold(_SPELT_OUT.sub(_as_one_word, text)).split()
    if not vocabulary("card").isdisjoint(words):
        words = [_without_booking_code(word) for word in words]
    return _wording(tuple(filter(None, map(_without_reference, words))))


def _as_one_word(letters: re.Match[str]) -> str:
    return "".join(filter(str.isalpha, letters[0])) + " "


def _name_apart(label: str) -> str:
    """BoursoBank writes `Name | BANK LABEL`, where the label repeats the name: it is read as a reference."""
    name, bar, rest = label.partition(" | ")
    if bar and fold(name) in fold(rest):
        return f"{name} ref {rest}"
    return label


def _payee_first(label: str) -> str:
    """BNP Paribas writes a transfer's note, which may change every month, before its payee."""
    return _NOTE_BEFORE_PAYEE.sub(r"\2 \1", label)


@cache
def vocabulary(cue: str) -> frozenset[str]:
    return frozenset(_word_lists()[cue].split())


@cache
def _word_lists() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("data/labels.toml").read_text(encoding="utf-8"))


def _without_booking_code(word: str) -> str:
    booked = _BOOKING_CODE.fullmatch(word)
    return booked[1] if booked else word


def _without_reference(word: str) -> str:
    if word.isalpha() or _SHORT_NAME.fullmatch(word):
        return word
    numbered = _NUMBERED_NAME.fullmatch(word)
    return "".join(numbered.groups("")) if numbered else ""


@lru_cache(maxsize=1 << 14)
def _wording(words: tuple[str, ...]) -> Wording:
    named = [position for position, word in enumerate(words) if word.isalpha() and word not in _noise()]
    # BNP Paribas's `VIR CPTE A CPTE` is a means of payment; `CPTE JOINT` names an account.
    if words.count("cpte") > 1:
        named = [position for position in named if words[position] != "cpte"]
    named = _without_town(named, words)
    start = named[0] if named else len(words)
    end = next((at for at in range(start, len(words)) if words[at] in vocabulary("reference")), len(words))
    end = min(end, _closing_card_number(words, start))
    kept = PAYEE_WORDS_AFTER_TOWN if starts_with_town(words) else PAYEE_WORDS
    payee = [words[position] for position in named if position < end][:kept]
    # Some banks write a sender's name twice.
    payee = list(dict.fromkeys(payee))
    # A payment service that names no shop, but only its legal form, is the payee.
    services = _services(words[:end])
    if services and all(len(word) <= 2 or word in vocabulary("payout") for word in payee):
        start, payee = words.index(services[0]), services[:1]
    channels: list[Channel] = [channel for word in words for channel in _CHANNELS if word in vocabulary(channel)]
    # Revolut writes `To NAME` and `Payment from NAME`.
    if start and words[start - 1] in ("to", "from") and words[0] in ("to", "from", "payment"):
        channels.append("transfer")
    channel = channels[0] if channels else "other"
    return Wording(words, channel, start, end, " ".join(payee), _is_personal(words[:end], payee), _person(payee))


def _services(words: tuple[str, ...]) -> list[str]:
    """On a card, Stripe or SumUp stands for a different shop each time. On a transfer, it is the payer."""
    known = vocabulary("funded_wallet") | vocabulary("instalment")
    if not vocabulary("transfer").isdisjoint(words):
        known |= vocabulary("payout_service")
    return [word for word in words if word in known]


def _closing_card_number(words: tuple[str, ...], start: int) -> int:
    """What follows a purchase's `CARTE 4821` or `PAYWEB4821` is a reference or a country, and varies."""
    if vocabulary("card").isdisjoint(words[:start]) and not starts_with_town(words):
        return len(words)
    for position in range(start + 1, len(words)):
        if words[position] in ("carte", "cb", "payweb"):
            return position
    return len(words)


def _without_town(named: list[int], words: tuple[str, ...]) -> list[int]:
    """If no name were left, what was taken for a town is the merchant."""
    merchant = after_town(words)
    return [position for position in named if position >= merchant] or named


def _is_personal(words: tuple[str, ...], payee: list[str]) -> bool:
    if not vocabulary("company").isdisjoint(words):
        return False
    if not vocabulary("title").isdisjoint(words) or not vocabulary("first_name").isdisjoint(payee):
        return True
    return not vocabulary("between_people").isdisjoint(words)


def _person(payee: list[str]) -> str:
    """A first name and a surname, in either order; the first name may be a double one."""
    name = payee[:1]
    for word in payee[1:]:
        if word in vocabulary("motive"):
            break
        name.append(word)
    is_first_name = [word in vocabulary("first_name") for word in name]
    if sum(is_first_name[:2]) == 1 and not any(is_first_name[2:]):
        name = name[:2]
    return " ".join(name)


@cache
def _noise() -> frozenset[str]:
    return frozenset().union(*map(vocabulary, (*_CHANNELS, "filler", "town", "reference", "wallet", "refund", "title")))
