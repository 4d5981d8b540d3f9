from pecule.cards.purchase.terms import MAX_PASSAGE_LENGTH, TermsQuery, search
from pecule.records import parse
from tests.cards.wallets import card

TERMS = """Earn points on every purchase. Purchases at U.S. Supermarkets earn more,
up to a yearly limit. A foreign transaction fee applies to each purchase abroad."""


def found(query, terms=TERMS, **more):
    return search(parse(TermsQuery, {"query": query, "wallet": [card("Any", terms=terms)], **more})).passages


def test_the_rarer_word_ranks_first():
    passages = found("supermarket purchase")
    assert passages[0].text == "Purchases at U.S. Supermarkets earn more, up to a yearly limit."
    assert passages[0].relevance == 1 > passages[1].relevance >= passages[2].relevance > 0


def test_merchant_restrictions_are_searched_too():
    [passage] = found("Which cards can I use in Costco warehouses?", limit=1)
    assert (passage.card_id, passage.text) == (None, "Costco's warehouses take only Visa credit cards.")


def test_nothing_relevant_gives_nothing():
    assert found("the zeppelin") == []


def test_terms_without_punctuation_come_in_pieces():
    passages = found("fee", "fee " * 1000)
    assert len(passages) == 5
    assert all(len(passage.text) <= MAX_PASSAGE_LENGTH for passage in passages)
