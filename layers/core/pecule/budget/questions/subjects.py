"""What a household can name: categories and trades, its accounts, its shops, and the words of its labels."""

from collections.abc import Sequence
from functools import cache, partial

from pecule.budget.questions.traits import MORTGAGE, has_trait, kinds_table, trades
from pecule.ledger.accounts import Account
from pecule.ledger.categories import CATEGORIES, HOUSING, SAVINGS
from pecule.ledger.categorising.table import terms_by_key
from pecule.ledger.entries import Entry
from pecule.questions.lexicon import Phrases, phrases_of, read_table
from pecule.questions.names import Names
from pecule.questions.query import Filter, Tongue
from pecule.questions.reading import Subjects, Vocabulary
from pecule.records import MAX_LABEL_LENGTH
from pecule.text import fold

_ACCOUNT_KINDS = {
    "current": "comptes? (courants?|cheques?|principal), (current|checking|main) accounts?",
    # What one has put by is a balance, where what one puts by is a sum of rows.
    "savings": """livrets?, comptes? (d )?epargne, savings accounts?, (have|got|is|there) in (my |our )?savings,
        (j ai|on a|ai je|avons nous|nous avons) (combien )?(de cote|d epargne|d economies|en epargne),
        d (epargne|economies) (j ai|on a|ai je|a t on|avons nous), savings do (i|we) have""",
    "card": "carte (differee|de credit|a debit differe), credit card",
}
_SAVINGS_WORDS = "livrets?( a)?, comptes? (d )?epargne, savings accounts?"
_GENERIC_IN_A_NAME = {"csv", "ofx", "qif", "xlsx", "xls", "pdf", "export", "depot", "cheques", "carte", "livret"}


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(read_table("pecule.budget.questions", "cues.toml"))


@cache
def titles(language: Tongue) -> dict[str, str]:
    if language == "fr":
        return {}
    named = {kind["categories"][0]: kind["english"] for kind in kinds_table()["kind"] if "english" in kind}
    others = {"Abonnements": "Subscriptions", "Revenus": "Income"}
    return named | others | {name: trade["english"] for name, trade in trades().items()}


def subjects_of(entries: Sequence[Entry], accounts: Sequence[Account]) -> Subjects:
    brands = {entry.brand for entry in entries if entry.brand}
    labels = {word for entry in entries for word in entry.wording.words if not word.isdigit()}
    return Subjects(
        names=Names((Filter(on="payee", name=brand) for brand in sorted(brands)), whole_only=True),
        kinds=Phrases(_categories_in_use(entries) | _account_phrases(accounts)),
        labels=labels,
        recognise=partial(_brand, brands, labels),
    )


@cache
def _kinds() -> dict[str, tuple[Filter, ...]]:
    meanings: dict[str, tuple[Filter, ...]] = {}
    for kind in kinds_table()["kind"]:
        filters = tuple(Filter(on="category", name=name) for name in kind["categories"])
        meanings |= dict.fromkeys(phrases_of(kind["words"]), filters)
    for name, trade in trades().items():
        meanings |= dict.fromkeys(phrases_of(trade["words"]), (Filter(on="trait", name=name),))
    for key, nicknames in kinds_table()["nicknames"].items():
        brand = terms_by_key()[key].brand
        meanings |= dict.fromkeys(phrases_of(nicknames), (Filter(on="payee", name=brand),))
    for category in CATEGORIES:
        if " " in category.name:
            meanings.setdefault(fold(category.name), (Filter(on="category", name=category.name),))
    return meanings | dict.fromkeys(phrases_of(_SAVINGS_WORDS), (Filter(on="category", name=SAVINGS.name),))


def _categories_in_use(entries: Sequence[Entry]) -> dict[str, tuple[Filter, ...]]:
    """With those that the household made up. A word for two categories does not name one that it never uses."""
    used = {Filter(on="category", name=name) for name in {entry.category.name for entry in entries}}
    has_mortgage = any(has_trait(entry, MORTGAGE) for entry in entries)
    meanings = {}
    for phrase, filters in _kinds().items():
        meanings[phrase] = tuple(one for one in filters if one in used) or filters[:1]
        if has_mortgage and filters[0].name == HOUSING.name:
            # It is filed under loans, and is most of what an owner pays to be housed.
            meanings[phrase] += (Filter(on="trait", name=MORTGAGE),)
    usual = {category.name for category in CATEGORIES}
    return meanings | {fold(one.name): (one,) for one in used if one.name not in usual}


def _account_phrases(accounts: Sequence[Account]) -> dict[str, tuple[Filter, ...]]:
    meanings: dict[str, list[Filter]] = {}
    for account in accounts:
        words = [word for word in fold(account.name).split() if word.isalpha()]
        phrases = phrases_of(_ACCOUNT_KINDS.get(account.kind, "")) - {""}
        if len(words) > 1:
            phrases |= {" ".join(words)}
        if words[:2] == ["livret", "a"]:
            phrases.add("livret a")
        for word in words:
            if len(word) > 1 and word not in vocabulary().words | _GENERIC_IN_A_NAME and word not in _kinds():
                phrases |= {word, f"compte {word}", f"carte {word}", f"{word} account", f"{word} card"}
            if word.startswith("bourso"):
                phrases |= {"bourso", "boursorama"}
        for phrase in phrases:
            meanings.setdefault(phrase, []).append(Filter(on="account", name=account.name[:MAX_LABEL_LENGTH]))
    return {phrase: tuple(filters) for phrase, filters in meanings.items()}


def _brand(brands: set[str], labels: set[str], text: str) -> Filter | None:
    term = terms_by_key().get(text.replace(" ", ""))
    if term is None or term.brand is None:
        return None
    # With no row of that brand, « Paul » is more likely someone in the labels, or an ordinary word.
    if term.brand not in brands and (term.kind == "leading" or labels.issuperset(text.split())):
        return None
    return Filter(on="payee", name=term.brand)
