"""Fills a query's fields from what was read. What an intent cannot take is refused, never dropped."""

import re
from typing import Any

from pecule.cash.books import Books
from pecule.cash.questions.query import ON_INVOICES, ON_PACE, Focus, Intent, Query
from pecule.cash.questions.subjects import not_suppliers, transaction_source, vocabulary
from pecule.periods import Period
from pecule.questions.composing.compose import compose
from pecule.questions.composing.tags import PLACES, RATES
from pecule.questions.cues import Cue
from pecule.questions.purchases import refuse_conditions
from pecule.questions.query import Filter, RowQuery
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Piece, Sentence
from pecule.questions.unclear import UnclearError

_MEASURE_TAGS = """
count average share most least list first per_day per_week per_month per_year by_category by_payee by_month by_week
by_day by_weekday by_quarter by_year without without_the_former
"""
_MEASURES = frozenset(_MEASURE_TAGS.split())
_ABOUT_A_DEBT = re.compile(
    r"\b(?:owe\w*|owing|overdue|late|unpaid|outstanding|due|open|behind|yet|will|going|expect|"
    r"history|record|(?<!last )(?<!first )time|invoices?|factures?|doi\w+|retards?|impaye\w*|"
    r"va|vont|encore|pas|not|encours|habit\w*)\b"
)
_OWED_THEN = re.compile(r"\b(?:did .*owe|was owed|were owed|devait|devaient)\b")
_HIRING = re.compile(r"\b(?:hir(?:e|ing)|recru\w+|employ|embauch\w+|take on)\b")
_LATE = re.compile(r"\b(?:late|later|delay\w*|retard|AGE)\b")
_SUPPLIERS = re.compile(r"\b(?:suppliers?|vendors?|fournisseurs?)\b")
_SUBSCRIPTIONS = re.compile(r"\b(?:subscriptions?|abonnements?)\b")
_A_CLIENT_BUYS = re.compile(r"CLIENT (?:(?:nous|m|a|ont|t|il|has) )*(?:spen[dt]s?|buys?|bought|achete|depense)\b")
_COSTS = re.compile(r"\b(?:costs|overheads|couts|charges)\b")
_PAYMENTS = re.compile(r"\b(?:payments?|paiements?)\b")
_PICKS_A_CLIENT = re.compile(r"\b(?:oldest|newest|slowest|worst|pire|plus|moins)\b")
_NOT_IN_AN_ACCOUNT = {"average", "share", "first", "by_day", "by_week", "by_month", *RATES}
_BEATS = {"per_week": "week", "per_month": "month", "per_year": "year"}
_WEEK_DAYS = 7
_SMALLEST_BARE_AMOUNT = 100
# When a client "pays late" by no stated number of days. The answer says so.
USUAL_DELAY_DAYS = 30


def is_a_sum(sentence: Sentence, cue: Cue | None) -> bool:
    """Whether the engine answers, as opposed to an account that the desk writes."""
    if cue is None or cue.focus in ON_INVOICES or cue.intent == "compare":
        return True
    tags = sentence.tags
    if cue.intent == "expenses":
        return bool(cue.focus != "regular")
    if cue.intent in ("summary", "weekly"):
        names = sentence.marked("CATEGORY", "LABEL", "BOUND", "SUM", "CLIENT")
        is_narrowed = names or len(sentence.marked("PAST", "WEEK")) > 1 or tags & {"without", "without_the_former"}
        measures = set() if cue.focus == "months" or cue.intent == "weekly" else tags & _MEASURES - {"list"}
        is_of_one_side = cue.intent == "weekly" and "in" in tags and "out" not in tags
        return cue.focus == "income" or is_of_one_side or bool(is_narrowed or measures)
    if cue.intent == "client" and not _ABOUT_A_DEBT.search(sentence.text):
        if not sentence.marked("CLIENT"):
            return "count" not in tags
        is_narrowed = sentence.marked("PAST", "WEEK", "BOUND", "CATEGORY")
        return bool(tags & {"in", "out", "last", *_MEASURES} - {"list"} or {"total", "paid"} <= tags or is_narrowed)
    return False


def sum_fields(sentence: Sentence, focus: Focus | None, books: Books, before: Query | None) -> dict[str, Any]:
    if future := sentence.marked("FUTURE"):
        raise UnclearError("scope", [future[0].said])
    if focus == "invoiced" and (received := [piece.said for piece in sentence.pieces if _is_a_receipt(piece)]):
        raise UnclearError("scope", received[:1])
    rows = _as_owners_mean_it(_composed(sentence, focus, books, before), sentence, focus, books)
    _refuse_the_wrong_side(rows, sentence, books)
    _refuse_what_never_meets(rows, focus, books)
    names = [one for group in rows.only for one in group]
    intent: Intent = "expenses" if rows.flow == "out" else "summary"
    if rows.compare:
        intent = "compare"
    elif focus not in ON_INVOICES and rows.flow != "out" and (_first(names, "payee") or "by_payee" in sentence.tags):
        intent = "client"
    if focus not in (*ON_INVOICES, "profit", "single"):
        focus = "income" if intent == "summary" and rows.flow == "in" else None
    if intent == "expenses" and rows.measure == "per_month":
        focus = "average"
    return {"intent": intent, "focus": focus, "rows": rows, "is_a_sum": True, **_named(names, rows.periods)}


def _is_a_receipt(piece: Piece) -> bool:
    """Invoices and receipts are different rows: one question counts one or the other."""
    return piece.word.startswith(("collect", "receiv", "encaiss"))


def _composed(sentence: Sentence, focus: Focus | None, books: Books, before: Query | None) -> RowQuery:
    is_comparison = sentence.tags & {"compare", "trend", "versus"}
    if not sentence.tags & {"in", "out", "net"} and (focus or is_comparison):
        # The cue has said what is asked about.
        is_a_list = sentence.marked("BOUND") or (focus == "invoiced" and "show" in sentence.tags)
        tags = {"rows"} if is_a_list else {"rows", "total"}
        sentence.pieces.append(Piece("rows", "", tags=frozenset(tags)))
    return compose(sentence, books.as_of, before.rows if before else None)


def _as_owners_mean_it(rows: RowQuery, sentence: Sentence, focus: Focus | None, books: Books) -> RowQuery:
    changes: dict[str, Any] = {}
    tags, is_about_clients = sentence.tags, bool({"client", "clients", "customer", "customers"} & set(sentence.words))
    is_of_income = (is_about_clients or focus == "income") and not tags & {"out", "share"}
    if focus in ON_INVOICES or is_of_income or _A_CLIENT_BUYS.search(sentence.text):
        changes["flow"] = "in"
    elif focus in ("profit", "months") and not rows.only:
        changes["flow"] = "net"
    elif rows.flow == "all" and not rows.only and _PAYMENTS.search(sentence.text):
        # With nobody named, a payment is one that the business made.
        changes["flow"] = "out"
    if is_about_clients and rows.measure in ("largest", "list") and not tags & {"rows", "single"}:
        changes |= {"measure": "rank", "group_by": "payee"}
    elif focus is None and _ranks_kinds_of_spending(rows, sentence):
        changes |= {
            "measure": "rank",
            "group_by": "category",
            "limit": rows.limit if sentence.marked("COUNT") else None,
        }
    if _SUPPLIERS.search(sentence.text) and not rows.only and focus not in ON_INVOICES:
        changes |= {"flow": "out", "without": list(dict.fromkeys([*rows.without, *not_suppliers(books)]))}
    if rows.compare and rows.flow is None and "by_category" in tags:
        changes["flow"] = "out"
    if rows.compare and not rows.periods and "by_month" not in tags and not any(len(group) > 1 for group in rows.only):
        month = Period.months_from(books.as_of)
        changes |= {"periods": [month, month.previous()], "group_by": None}
    rows = rows.model_copy(update=changes)
    if focus in ON_INVOICES or (rows.compare and not rows.only and rows.flow is None):
        return rows
    return transaction_source(books).settle(rows)


def _ranks_kinds_of_spending(rows: RowQuery, sentence: Sentence) -> bool:
    """ "Our biggest expenses" and "our three biggest costs" are kinds. « Les 3 plus grosses dépenses » are payments."""
    if rows.measure != "largest" or rows.flow != "out" or rows.only or "single" in sentence.tags:
        return False
    return not sentence.marked("COUNT") or bool(_COSTS.search(sentence.text))


def _refuse_the_wrong_side(rows: RowQuery, sentence: Sentence, books: Books) -> None:
    """ "What did the staff earn" is no income of the business, and £0 would be no answer."""
    if rows.flow != "in" or not sentence.marked("CATEGORY"):
        return
    own = transaction_source(books).ever_about(rows.only)
    if own and all(row.side == "out" for row in own):
        raise UnclearError(
            "scope", [piece.said for piece in sentence.pieces if "in" in piece.tags][-1:] or [own[0].category]
        )


def _refuse_what_never_meets(rows: RowQuery, focus: Focus | None, books: Books) -> None:
    """ "The roaster repair" names a supplier and a category that no row has both of, and £0 would be no answer."""
    if len(rows.only) < 2 or focus in ON_INVOICES:
        return
    source = transaction_source(books)
    if empty := source.sides_with_no_row(rows):
        raise UnclearError("scope", [empty[0].name])
    if not source.ever_about(rows.only):
        raise UnclearError("choice", [group[0].name for group in rows.only])


def _first(names: list[Filter], on: str) -> str | None:
    return next((one.name for one in names if one.on == on), None)


def _named(names: list[Filter], periods: list[Period]) -> dict[str, Any]:
    client, category = _first(names, "payee"), _first(names, "category")
    like = [one.name for one in names if one.on == ("payee" if client else "category")]
    return {
        "client": client,
        "category": category,
        "keyword": _first(names, "words"),
        "others": like[1:],
        "period": periods[0] if periods else None,
        "against": periods[1] if len(periods) > 1 else None,
    }


def topic_fields(
    sentence: Sentence, intent: Intent, focus: Focus | None, books: Books, before: Query | None
) -> dict[str, Any]:
    if focus in ("afford", "what_if"):
        return {"intent": intent, "focus": focus, **_supposition(sentence, focus, before)}
    scope = scope_of(sentence)
    if before:
        scope.only = scope.only or list(before.rows.only)
        scope.periods = scope.periods or list(before.rows.periods)
    names = [one for group in scope.only for one in group]
    if intent == "overdue" and before and names:
        intent = "client"
    _refuse_what_does_not_fit(sentence, scope, intent, focus)
    _refuse_what_is_not_counted(sentence, scope, intent, focus)
    if focus == "regular" and not scope.only and _SUBSCRIPTIONS.search(sentence.text):
        scope.without += not_suppliers(books, "rent", "contractors")
    ages, counts = sentence.marked("AGE"), sentence.marked("COUNT")
    measure = "largest" if "most" in sentence.tags else "total"
    limit = int(counts[0].number or 0) if counts and measure == "largest" else 0
    rows = RowQuery(
        measure="smallest" if "least" in sentence.tags else measure,
        only=scope.only,
        without=scope.without,
        bounds=scope.bounds,
        periods=scope.periods,
        limit=limit if 1 <= limit <= 100 else None,
    )
    age = int(ages[0].number or 0) if ages else None
    return {"intent": intent, "focus": focus, "rows": rows, "older_than_days": age, **_named(names, scope.periods)}


def _refuse_what_does_not_fit(sentence: Sentence, scope: Scope, intent: Intent, focus: Focus | None) -> None:
    about_bills = intent == "overdue" or focus == "payables"
    marks = {"PAST", "WEEK", "FUTURE"}
    if about_bills:
        marks |= {"CLIENT", "BOUND", "AGE"} | ({"CATEGORY", "LABEL"} if focus == "payables" else set())
    elif intent in ("client", "reminder"):
        marks |= {"CLIENT", "SUM", "LABEL"} if intent == "reminder" else {"CLIENT"}
    elif intent == "risk":
        marks = {"CLIENT", "FUTURE"} | ({"PAST"} if focus in ON_PACE else set())
    elif intent in ("anomalies", "forecast") or focus == "regular":
        marks |= {"CATEGORY", "LABEL"} | ({"CLIENT", "COUNT"} if focus == "doubles" else set())
    if "most" in sentence.tags or intent == "risk":
        marks.add("COUNT")
    for piece in sentence.pieces:
        is_today = piece.period is not None and piece.period.days == 1 and intent != "risk"
        if piece.word.isupper() and piece.word not in marks and not is_today:
            raise UnclearError("scope", [piece.said])
    takes_exclusions = about_bills or intent in ("risk", "anomalies") or focus == "regular"
    if scope.without_periods or (scope.without and not takes_exclusions) or len(scope.periods) > 1:
        raise UnclearError("scope", [piece.said for piece in sentence.pieces if piece.word.isupper()][-1:])


def _refuse_what_is_not_counted(sentence: Sentence, scope: Scope, intent: Intent, focus: Focus | None) -> None:
    if intent in ("client", "overdue") and _OWED_THEN.search(sentence.text) and scope.periods:
        # An export says what is owed on its own day only.
        raise UnclearError("scope", [piece.said for piece in sentence.pieces if piece.period])
    clients = [piece.filters[0].name for piece in sentence.marked("CLIENT")]
    if intent == "reminder" and len(set(clients)) > 1:
        raise UnclearError("choice", clients)
    is_picked = sentence.tags & {"most", "least", "first"} or _PICKS_A_CLIENT.search(sentence.text)
    if intent == "reminder" and not clients and is_picked:
        # "The oldest" need not be the client most worth chasing, who would get the draft.
        raise UnclearError("whom")
    others = [piece.said for piece in sentence.pieces if piece.tags & {"trend", "versus", "refunds", *PLACES}]
    if others and intent in ("client", "overdue", "risk"):
        raise UnclearError("scope", others[:1])
    is_long = any(period.days > _WEEK_DAYS for period in scope.periods)
    if intent == "forecast" and focus is None and scope.only and is_long and "when" not in sentence.tags:
        # The forecast tells a category's next payment, not its sum over a period.
        raise UnclearError("scope", [piece.said for piece in sentence.pieces if piece.period])
    rates = [piece.said for piece in sentence.pieces if piece.tags & _NOT_IN_AN_ACCOUNT]
    if rates and intent in ("balance", "overdue", "client") and focus is None:
        raise UnclearError("scope", rates[:1])


def _supposition(sentence: Sentence, focus: Focus, before: Query | None) -> dict[str, Any]:
    """A purchase, a hire, a regular payment to meet, or a client who pays late or never."""
    pieces = sentence.pieces
    bare = [piece for piece in sentence.marked("COUNT") if (piece.number or 0) >= _SMALLEST_BARE_AMOUNT]
    sums = sentence.marked("SUM") + bare
    small = [piece for piece in sentence.marked("COUNT") if piece not in bare]
    if len(sums) > 1 or (small and sums) or sentence.marked("BOUND") or (focus == "what_if" and sums):
        raise UnclearError("scope", [piece.said for piece in small + sums + sentence.marked("BOUND")][:2])
    for piece in pieces:
        if piece.is_ambiguous and not sums:
            raise UnclearError("choice", sorted(one.name for one in piece.filters))
    if sums:
        refuse_conditions(sentence, vocabulary().cues.words)
    is_hire = bool(_HIRING.search(sentence.text))
    names = [] if sums or is_hire else [one for piece in pieces for one in piece.filters]
    periods = [piece.period for piece in pieces if piece.period]
    fields = _named(names, periods[:1])
    fields["rows"] = RowQuery(only=[names] if names else [], periods=periods[:1])
    if focus == "what_if":
        ages = sentence.marked("AGE")
        if _LATE.search(sentence.text):
            fields["delay_days"] = min(max(int(ages[0].number or 0), 1), 365) if ages else USUAL_DELAY_DAYS
        elif before:
            fields["delay_days"] = before.delay_days
        if not fields["client"]:
            raise UnclearError("whom")
        return fields
    every = next((beat for tag, beat in _BEATS.items() if tag in sentence.tags), before.every if before else None)
    return fields | {"amount": sums[0].number if sums else None, "every": every or ("month" if is_hire else None)}
