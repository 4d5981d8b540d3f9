"""Where a household means something else than the query that its words compose, or what rows cannot tell."""

import re
from itertools import pairwise

from pecule.budget.questions.traits import BY_CARD, DIRECT_DEBITS, ONCE_A_WEEK, is_told_by_label
from pecule.budget.questions.view import LedgerView
from pecule.ledger.categories import CASH, INCOME, SAVINGS
from pecule.questions.query import Filter, RowQuery
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError
from pecule.text import fold

_SHOPS = {"magasin", "magasins", "commerce", "commerces", "boutique", "boutiques", "shop", "shops", "store", "stores"}
_PAYMENTS = {"paiement", "paiements", "payment", "payments"}
_SPENDS_WITH = re.compile(r"\b(?:depens|spen)\w+ (?:.* )?(?:avec|sur|with|on) (?:\w+ ){0,2}(?:CLIENT|LABEL)")
_PUTS_IN = re.compile(
    r"\b(?:vire|verse|mis|depose|transfere|envoye|put|moved|transferred|sent) (?:combien )?"
    r"(?:sur|dans|vers|into|to|in) (?:\w+ )?ACCOUNT"
)
_PAYS_TO = re.compile(r"\b(?:paye|paie|regle|verse|vire|donne|envoye|rembourse) (?:combien )?au? LABEL")
_SENDS = re.compile(r"\b(?:envoye|vire|send|sent)\b")
_TAKES_OUT = re.compile("pioch|retir|pris|puis")


def as_households_mean_it(query: RowQuery, sentence: Sentence, view: LedgerView) -> RowQuery:
    query = _with_debits_of_any_kind(query, view)
    if query.group_by == "payee" and not query.only and _SHOPS.intersection(sentence.words):
        # A landlord and a lender are payees, and no shops.
        return query.model_copy(update={"only": [[Filter(on="trait", name=BY_CARD)]], "flow": "out"})
    if query.flow == "all" and not query.only and _PAYMENTS.intersection(sentence.words):
        # A household makes payments. Its pay and its own transfers are none.
        return query.model_copy(update={"flow": "out"})
    names = {one.name for group in query.only for one in group}
    if query.measure == "per_month" and "per_month" not in sentence.tags and names & ONCE_A_WEEK:
        # « Le samedi en moyenne » is the mean of one Saturday.
        return query.model_copy(update={"measure": "per_week"})
    if "best" in sentence.tags:
        return _best_or_worst_month(query, sentence, view)
    return _with_the_flow_meant(query, sentence)


def _with_debits_of_any_kind(query: RowQuery, view: LedgerView) -> RowQuery:
    """« Le prélèvement Spotify » is what Spotify takes, even by card."""
    others = [group for group in query.only if group != [Filter(on="trait", name=DIRECT_DEBITS)]]
    names_a_party = any(one.on in ("payee", "words") for group in others for one in group)
    if others == query.only or not names_a_party or view.source.ever_about(query.only):
        return query
    return query.model_copy(update={"only": others})


def _with_the_flow_meant(query: RowQuery, sentence: Sentence) -> RowQuery:
    is_of_accounts = bool(query.only) and all(one.on == "account" for group in query.only for one in group)
    if is_of_accounts and "trend" in sentence.tags and query.flow is None and query.group_by == "month":
        # An account grows by what came in less what went out.
        return query.model_copy(update={"compare": False, "flow": "all"})
    if is_of_accounts and _PUTS_IN.search(sentence.text):
        # Interest and pay come in too, and the household did not put them there.
        without = [*query.without, Filter(on="category", name=INCOME.name)]
        return query.model_copy(update={"flow": "credits", "without": without})
    for piece in sentence.pieces:
        is_sent_to = piece.is_a_person or (piece.word in ("CLIENT", "LABEL") and _SENDS.search(sentence.text))
        if is_sent_to and query.flow == "out" and any(piece.filters[0] in group for group in query.only):
            # What a friend paid back is not taken off what one sent them.
            return query.model_copy(update={"flow": "debits"})
        if Filter(on="category", name=SAVINGS.name) in piece.filters and _TAKES_OUT.search(fold(piece.said)):
            return query.model_copy(update={"flow": "credits"})
    return query


def _best_or_worst_month(query: RowQuery, sentence: Sentence, view: LedgerView) -> RowQuery:
    """A good month leaves more, brings more in, or costs less."""
    if not (query.only or sentence.tags & {"in", "out"}):
        return query.model_copy(update={"flow": "net"})
    if view.source.settle(query).flow == "out":
        return query.model_copy(update={"lowest_first": not query.lowest_first})
    return query


def reason_to_decline(sentence: Sentence, query: RowQuery, view: LedgerView) -> str | None:
    """Raises `UnclearError`."""
    if _asks_where_cash_went(query):
        return "cash"
    _refuse_what_never_meets(sentence, query, view)
    if _spends_with_an_own_account(sentence, query, view):
        return "account"
    return "place" if _names_a_place(sentence, view) else None


def _asks_where_cash_went(query: RowQuery) -> bool:
    """« En liquide chez Lidl »: a statement has the withdrawal, and not the purchase."""
    if [Filter(on="category", name=CASH.name)] not in query.only:
        return False
    return any(one.on == "payee" or is_told_by_label(one.name) for group in query.only for one in group)


def _spends_with_an_own_account(sentence: Sentence, query: RowQuery, view: LedgerView) -> bool:
    """In « dépensé avec Revolut », the rows that bear the name are only the top-ups."""
    if not _SPENDS_WITH.search(sentence.text):
        return False
    rows = view.source.about(RowQuery(only=query.only), view.source.periods(query))
    return bool(rows) and all(row.side == "moved" for row in rows)


def _names_a_place(sentence: Sentence, view: LedgerView) -> bool:
    """« À Nantes »: some labels give their town, and most do not. « Payé à Klarna » names whom."""
    if _PAYS_TO.search(sentence.text):
        return False
    for before, piece in pairwise(sentence.pieces):
        if piece.word == "LABEL" and before.word in ("a", "au", "in"):
            rows = view.source.ever_about([list(piece.filters)])
            payees = {fold(row.payee) for row in rows}
            if len(payees) > 1 and not all(piece.filters[0].name in payee for payee in payees):
                return True
    return False


def _refuse_what_never_meets(sentence: Sentence, query: RowQuery, view: LedgerView) -> None:
    """« Le salaire de Thomas », « les intérêts du crédit »: no row tells both, and « 0 € » would be no answer."""
    if len(query.only) < 2:
        return
    if empty := view.source.sides_with_no_row(query):
        raise UnclearError("scope", [empty[0].name])
    leads = [group[0] for group in query.only]
    words = [one.name for one in leads if one.on == "words"]
    words += [piece.said for piece in sentence.pieces if piece.is_a_person]
    kinds = [one.name for one in leads if one.on == "category" or is_told_by_label(one.name)]
    if (words or len(kinds) > 1) and not view.source.ever_about(query.only):
        raise UnclearError("scope", words or kinds[:1])
