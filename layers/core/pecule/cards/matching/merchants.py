"""What `merchants.toml` knows: a merchant's usual category, and the cards that it takes."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from pecule.cards.matching.names import bears
from pecule.cards.matching.tokens import Words, find, words

_NETWORKS = {
    words(name): network
    for network, names in {
        "visa": ["visa"],
        "mastercard": ["mastercard", "master card", "mc"],
        "amex": ["amex", "american express", "americanexpress"],
        "discover": ["discover"],
    }.items()
    for name in names
}
_TAKEN_WORLDWIDE = ("visa", "mastercard")


@dataclass(frozen=True, slots=True)
class Merchant:
    names: Sequence[str]
    category: str
    # None when it takes every network.
    networks: Sequence[str] | None = None
    note: str = ""
    # The categories that issuers do not pay here, whatever is bought.
    left_out_of: Sequence[str] = ()
    # The kind of store whose pumps these are: terms that leave out that kind leave them out too.
    run_by: str | None = None

    def takes(self, network: str) -> bool:
        return self.networks is None or _network(network) in self.networks


_TABLE = tomllib.loads(files(__package__).joinpath("merchants.toml").read_text(encoding="utf-8"))
RESTRICTED = [Merchant(**entry) for entry in _TABLE["restrictions"]]
_OTHERS = [Merchant(names, category) for category, names in _TABLE["usual_category"].items()]
_SPELLINGS = {" ".join(words(spelling)): " ".join(words(usual)) for spelling, usual in _TABLE["spellings"].items()}
_BY_NAME = {words(name): merchant for merchant in (*RESTRICTED, *_OTHERS) for name in merchant.names}
_BRANDS = {brand: brand for brand in _BY_NAME}


def merchant_words(name: str) -> Words:
    text = f" {' '.join(words(name))} "
    for spelling, usual in _SPELLINGS.items():
        text = text.replace(f" {spelling} ", f" {usual} ")
    return tuple(text.split())


def known_merchant(name: Words) -> Merchant | None:
    brands, _ = find(name, _BRANDS)
    return next((_BY_NAME[brand] for brand in brands if bears(name, brand)), None)


def is_taken_worldwide(network: str) -> bool:
    return _network(network) in _TAKEN_WORLDWIDE


def _network(name: str) -> str | None:
    found, _ = find(words(name), _NETWORKS)
    return found[0] if found else None
