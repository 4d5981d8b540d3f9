"""Answers on the days ahead: what is left, what is due, and whether a purchase fits."""

from collections.abc import Sequence
from decimal import Decimal

from pecule.budget.ahead.shapes import Today
from pecule.budget.questions.pay import recent_pay
from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.view import LedgerView
from pecule.money import ZERO, rounded
from pecule.periods import Month, Period
from pecule.questions.answers import doubles
from pecule.questions.answers.groups import whole_months
from pecule.questions.answers.telling import Telling
from pecule.questions.query import Bound, RowQuery
from pecule.questions.rows import total

MIN_DOUBLE = Decimal(10)
HORIZON_DAYS = 30
MARGIN_MONTHS = 6
_TIMES_A_MONTH = {
    "per_day": Decimal("30.44"),
    "per_week": Decimal("4.35"),
    "per_month": Decimal(1),
    "per_year": Decimal(1) / 12,
}


def _cannot_tell(telling: Telling, today: Today) -> bool:
    day = telling.voice.day(today.data_until)
    if today.outdated:
        telling.add(
            "outdated",
            None,
            f"I cannot tell: the data stops on {day}. Add a recent statement",
            f"je ne peux pas le dire : vos opérations s’arrêtent au {day}. Ajoutez un relevé récent",
        )
    elif today.left is None:
        telling.add(
            "no_balance",
            None,
            "I cannot tell: no statement gives the balance of your current accounts",
            "je ne peux pas le dire : aucun relevé ne donne le solde de vos comptes courants",
        )
    return today.outdated or today.left is None


def _tell_what_is_left(telling: Telling, today: Today) -> None:
    voice, left, balance = telling.voice, today.left or ZERO, today.balance or ZERO
    money, until, day = voice.money, voice.day(today.until), voice.day(today.data_until)
    why = voice.say(", your next income", ", jour de votre prochain revenu") if today.next_income else ""
    state = voice.say(f"{money(left)} is left", f"il vous reste {money(left)}")
    if left < 0:
        state = voice.say(f"you are {money(-left)} short", f"il vous manque {money(-left)}")
    due = money(balance - left)
    to_come = voice.say(f"less {due} still to be debited", f"moins {due} encore à débiter")
    if balance == left:
        to_come = voice.say("and no debit is expected by then", "et aucun prélèvement n’est attendu d’ici là")
    telling.add(
        "left",
        left,
        f"{state} until {until}{why}: {money(balance)} on your current accounts on {day}, {to_come}",
        f"{state} jusqu’au {until}{why} : {money(balance)} sur vos comptes courants au {day}, {to_come}",
    )


def tell_left(telling: Telling, today: Today) -> None:
    if _cannot_tell(telling, today):
        return
    voice = telling.voice
    _tell_what_is_left(telling, today)
    if today.to_keep:
        kept = voice.money(today.to_keep)
        english = f"the debits that follow that income outrun it by {kept}, which you need to keep"
        french = f"les prélèvements qui suivent ce revenu le dépassent de {kept}, à garder de côté"
        telling.add("to_keep", today.to_keep, english, french)
    if today.per_day and today.per_day > 0 and not today.holds_reserves:
        daily = voice.money(today.per_day)
        telling.add("per_day", today.per_day, f"that leaves {daily} a day", f"cela laisse {daily} par jour")
    if today.usual_per_day:
        usual = voice.money(today.usual_per_day)
        telling.add("usual", None, f"you usually spend {usual} a day", f"d’habitude, vous dépensez {usual} par jour")
    for period in telling.query.periods[:1]:
        point = next((point for point in today.forecast if point.date == period.end), None)
        day = voice.day(period.end)
        if point:
            balance, low, high = (voice.money(rounded(one, 0)) for one in (point.balance, point.low, point.high))
            telling.add(
                "forecast",
                point.balance,
                f"on {day}, the balance should be about {balance} ({low} to {high})",
                f"le {day}, le solde devrait être d’environ {balance} (entre {low} et {high})",
            )
        elif period.end > today.until:
            telling.add("horizon", None, f"I cannot see as far as {day}", f"je ne vois pas jusqu’au {day}")


def tell_next_income(telling: Telling, today: Today) -> None:
    income, voice = today.next_income, telling.voice
    if income is None:
        telling.add(
            "income",
            None,
            "I cannot tell: your income keeps no regular date, or the data is too old",
            "je ne peux pas le dire : vos revenus n’ont pas de date régulière, ou vos relevés sont trop anciens",
        )
        return
    what = f"{income.label}, {voice.say('about', 'environ')} {voice.money(income.amount)}"
    day = voice.day(income.date)
    telling.add(
        "income",
        income.amount,
        f"your next income is expected on {day}: {what}",
        f"votre prochain revenu est attendu le {day} : {what}",
    )
    telling.also_cited = income.transactions
    pay = recent_pay(telling.source, today.data_until)
    if pay and not {row.id for row in pay}.intersection(income.transactions):
        last = telling.row(pay[-1])
        english, french = (
            "that is not your pay, which last came on",
            "ce n’est pas votre paie, dont la dernière date du",
        )
        telling.add("pay", None, f"{english} {last}", f"{french} {last}")


def tell_afford(telling: Telling, query: HouseholdQuery, today: Today, view: LedgerView) -> None:
    voice, price = telling.voice, query.amount or ZERO
    if query.measure in _TIMES_A_MONTH:
        _tell_monthly_margin(telling, rounded(price * _TIMES_A_MONTH[query.measure]), view)
        return
    if _cannot_tell(telling, today):
        return
    after = (today.left or ZERO) - price
    living = rounded((today.usual_per_day or ZERO) * (today.until - today.data_until).days, 0)
    lowest = min(today.forecast, key=lambda point: point.balance, default=None)
    amount, rest, until = voice.money(price), voice.money(abs(after)), voice.day(today.until)
    if after < 0:
        english = f"no, not from your current accounts: after {amount}, you would be {rest} short by {until}"
        french = f"non, pas avec vos comptes courants : après {amount}, il vous manquerait {rest} d’ici au {until}"
    else:
        is_tight = after < living or (lowest is not None and lowest.balance < price)
        english = f"{'it would be tight' if is_tight else 'yes'}: after {amount}, {rest} would be left until {until}"
        french = (
            f"{'ce serait juste' if is_tight else 'oui'} : après {amount}, il vous resterait {rest} jusqu’au {until}"
        )
    telling.add("verdict", after, english, french)
    if any(period.start > view.today for period in query.periods):
        english, french = "that is if you paid today, not on the date you name", "c’est en payant aujourd’hui"
        telling.add("paid_today", None, english, f"{french}, et non à la date que vous indiquez")
    _tell_what_is_left(telling, today)
    if living:
        usual = voice.money(living)
        telling.add(
            "living",
            living,
            f"everyday spending usually takes about {usual} by then",
            f"d’ici là, la vie courante vous coûte d’habitude environ {usual}",
        )
    if lowest:
        low, day = voice.money(rounded(lowest.balance - price, 0)), voice.day(lowest.date)
        end = voice.day(today.forecast[-1].date)
        telling.add(
            "lowest",
            None,
            f"with this purchase, the balance would be lowest on {day}, at about {low}; I see no further than {end}",
            f"avec cet achat, le solde serait au plus bas le {day}, vers {low} ; je ne vois pas au-delà du {end}",
        )


def _tell_monthly_margin(telling: Telling, cost: Decimal, view: LedgerView) -> None:
    voice = telling.voice
    lately = Period(Month.of(view.span.end).plus(-MARGIN_MONTHS).first_day, view.span.end)
    months: Sequence[Month] = whole_months(RowQuery(periods=[lately]), view.source)[-MARGIN_MONTHS:]
    if not months:
        telling.add(
            "verdict", None, "I cannot tell without a whole month", "je ne peux pas le dire sans un mois complet"
        )
        return
    nets = [total(view.source.select(RowQuery(flow="net"), [month.period]), "net") for month in months]
    margin, fitting = rounded(sum(nets, ZERO) / len(nets)), sum(net >= cost for net in nets)
    verdict = voice.say("yes", "oui") if fitting == len(nets) else voice.say("it would be tight", "ce serait juste")
    if margin < cost:
        verdict = voice.say("no, not without spending less elsewhere", "non, pas sans dépenser moins ailleurs")
    during = voice.during(Period(months[0].first_day, months[-1].last_day))
    telling.add(
        "verdict",
        margin - cost,
        f"{verdict}: {during}, income less spending left {voice.money(margin)} a month on average, savings included. "
        f"Another {voice.money(cost)} a month would have fitted in {fitting} of those {len(nets)} months",
        f"{verdict} : {during}, vos revenus moins vos dépenses ont laissé {voice.money(margin)} par mois en moyenne, "
        f"épargne comprise. {voice.money(cost)} de plus par mois auraient tenu {fitting} mois sur {len(nets)}",
    )


def tell_doubles(telling: Telling) -> None:
    source = telling.source
    # Two equal coffees in a week are no mistake, unless that is what is asked about.
    bounds = [] if telling.query.only else [Bound(sign=">=", amount=MIN_DOUBLE)]
    query = telling.query.model_copy(update={"flow": "out", "bounds": bounds})
    rows = source.select(query, [source.span])
    pairs = [pair for period in source.periods(query) for pair in doubles.pairs_in(rows, period)]
    searched = Telling(query, source, telling.voice)
    telling.lines += doubles.remarks_on(pairs, f"{searched.filters} {searched.when}".strip(), telling.voice)
    telling.also_cited = [row.id for pair in pairs for row in pair]


def tell_findings(telling: Telling, today: Today) -> None:
    items = [one.text.removesuffix(".") for one in today.attention]
    day = telling.voice.day(today.data_until)
    if items:
        telling.add("findings", len(items), f"worth a look on {day}", f"à regarder au {day}", items)
        return
    telling.add(
        "findings",
        0,
        f"nothing stands out in the latest rows, up to {day}; each month's advice looks further back",
        f"rien ne ressort des dernières opérations, jusqu’au {day} ; le bilan de chaque mois regarde plus loin",
    )
