"""The facts that the report's summary and the answers have in common."""

from pecule.cash.ahead.plans import LatePayment, PlannedItem, WhatIf
from pecule.cash.books import owed
from pecule.cash.desk import Desk
from pecule.cash.flows import Flows
from pecule.cash.wording.reply import Reply
from pecule.ledger.patterns.forecast import Day, Forecast
from pecule.narration.script import Fact

NO_BALANCE = Fact("no_opening_balance", None, "with no opening balance, this is net flow, not what the bank holds")
_FRENCH_BEATS = {"week": "semaine", "month": "mois", "quarter": "trimestre", "year": "an"}


def position(desk: Desk) -> list[Fact]:
    style, totals = desk.style, Flows.of(desk.transactions)
    income, expenses, start = style.money(totals.income), style.money(totals.expenses), style.day(desk.span.start)
    flows = style.say(
        f"{income} in and {expenses} out since {start}",
        f"{income} d'entrées et {expenses} de sorties depuis le {start}",
    )
    if desk.knows_balance:
        day, balance = style.day(desk.as_of), style.money(desk.balance)
        text = style.say(f"your balance on {day} is {balance}", f"votre solde au {day} est de {balance}")
        if desk.transactions:
            text += style.say(f", after {flows}", f", après {flows}")
        return [Fact("balance", desk.balance, text)]
    if not desk.transactions:
        return [no_transactions(desk)]
    net = style.money(totals.net)
    text = style.say(f"your net flow is {net}, from {flows}", f"votre flux net est de {net}, avec {flows}")
    caveat = style.say(NO_BALANCE.text, "faute de solde de départ, c'est un flux net et non le solde en banque")
    return [Fact("net_flow", totals.net, text), Fact(NO_BALANCE.id, None, caveat)]


def no_transactions(desk: Desk) -> Fact:
    day = desk.style.day(desk.as_of)
    text = desk.style.say(f"the books hold no transaction up to {day}", f"aucune opération n'est connue au {day}")
    return Fact("no_transactions", None, text)


def overdue(desk: Desk) -> Fact:
    style, total = desk.style, owed(desk.overdue)
    if not total:
        day = style.day(desk.as_of)
        text = style.say(f"no invoice is overdue on {day}", f"aucune facture n'est en retard au {day}")
        return Fact("overdue", total, text)
    amount, invoices = style.money(total), style.counted(len(desk.overdue), "invoice", "facture")
    text = style.say(
        f"{amount} is overdue on {invoices}", f"les retards de paiement atteignent {amount}, sur {invoices}"
    )
    return Fact("overdue", total, text)


def payables(desk: Desk) -> Fact:
    style, total = desk.style, owed(desk.payables)
    amount, bills = style.money(total), style.counted(len(desk.payables), "bill", "facture")
    text = style.say(f"you owe suppliers {amount} on {bills}", f"vous devez {amount} à vos fournisseurs, sur {bills}")
    return Fact("payables", total, text)


def forecast_on(one: Day, desk: Desk) -> str:
    style = desk.style
    balance, day = style.roughly(one.balance), style.day(one.date)
    text = style.say(
        f"your {desk.balance_name} is forecast at {balance} on {day}",
        f"votre {desk.balance_name} est prévu à {balance} le {day}",
    )
    if one.low != one.high:
        low, high = style.roughly(one.low), style.roughly(one.high)
        text += style.say(f" (likely {low} to {high})", f" (probablement entre {low} et {high})")
    return text


def outlook(desk: Desk, forecast: Forecast | None = None) -> list[Fact]:
    forecast = forecast or desk.forecast
    style, last = desk.style, forecast.days[-1]
    lowest, day = style.roughly(forecast.lowest.balance), style.day(forecast.lowest.date)
    low_point = style.say(f"with a low point of {lowest} on {day}", f"avec un point bas à {lowest} le {day}")
    found = [Fact("forecast", last.balance, f"{forecast_on(last, desk)}, {low_point}")]
    if desk.knows_balance:
        found.append(_shortfall(desk, forecast))
    return found


def horizon(desk: Desk, forecast: Forecast) -> Fact:
    last = forecast.days[-1].date
    day = desk.style.day(last)
    text = desk.style.say(
        f"the forecast stops on {day}, and sees no payment after that",
        f"la prévision s'arrête le {day} et ne voit aucun paiement au-delà",
    )
    return Fact("horizon", last.isoformat(), text)


def _shortfall(desk: Desk, forecast: Forecast) -> Fact:
    style = desk.style
    if desk.balance < 0:
        text = style.say("the account is already overdrawn", "le compte est déjà à découvert")
        return Fact("runs_out", desk.as_of.isoformat(), text)
    if forecast.runs_out_on:
        day = style.day(forecast.runs_out_on)
        text = style.say(f"cash is expected to run out on {day}", f"la trésorerie devrait manquer le {day}")
        return Fact("runs_out", forecast.runs_out_on.isoformat(), text)
    if forecast.may_run_out_on:
        day = style.day(forecast.may_run_out_on)
        text = style.say(
            f"cash should last, but in a poor case it runs out on {day}",
            f"la trésorerie devrait suffire, mais dans un cas défavorable elle manque le {day}",
        )
        return Fact("runs_out", forecast.may_run_out_on.isoformat(), text)
    day = style.day(forecast.days[-1].date)
    text = style.say(f"cash is not expected to run out by {day}", f"la trésorerie devrait suffire jusqu'au {day}")
    return Fact("runs_out", None, text)


def supposing(desk: Desk, what_if: WhatIf) -> list[Fact]:
    """What the forecast supposes, and where it would be without that."""
    style, plain = desk.style, desk.look_ahead(desk.horizon)
    supposed = [_late(late, desk) for late in what_if.late] + [_item(item, desk) for item in what_if.items]
    cases = style.listed(supposed)
    end, lowest = style.roughly(plain.days[-1].balance), style.roughly(plain.lowest.balance)
    without = style.say(
        f"without that, the forecast would end at {end}, with a low point of {lowest}",
        f"sans cela, la prévision finirait à {end}, avec un point bas à {lowest}",
    )
    return [
        Fact("what_if", None, style.say(f"the forecast supposes {cases}", f"la prévision suppose {cases}")),
        Fact("without", plain.lowest.balance, without),
    ]


def _late(late: LatePayment, desk: Desk) -> str:
    style, client = desk.style, desk.client_named(late.client)
    amount = style.money(owed(bill for bill in desk.open_bills if bill.client == client))
    if late.days is None:
        return style.say(f"that {client} never pays its {amount}", f"un impayé définitif de {amount} ({client})")
    days = style.counted(late.days, "day", "jour")
    return style.say(
        f"that {client} pays its {amount} {days} later than expected",
        f"{days} de retard en plus sur {amount} ({client})",
    )


def _item(item: PlannedItem, desk: Desk) -> str:
    style = desk.style
    amount, day = style.money(abs(item.amount)), style.day(item.date)
    if item.amount < 0:
        text = style.say(f"{amount} out", f"une sortie de {amount}")
    else:
        text = style.say(f"{amount} in", f"une entrée de {amount}")
    if item.every:
        text += style.say(f" each {item.every} from {day}", f" par {_FRENCH_BEATS[item.every]} dès le {day}")
    else:
        text += style.say(f" on {day}", f" le {day}")
    return f"{text} ({item.label})"


def chase(desk: Desk) -> str | None:
    """The riskiest client whose debt is in no doubt."""
    in_doubt = {bill.client for bill in desk.overdue if bill.doubts}
    for one in desk.risks:
        if one.overdue and one.client not in in_doubt:
            amount = desk.style.money(one.overdue)
            return desk.style.say(
                f"chase {one.client} for the {amount} overdue", f"relancer {one.client} pour {amount} en retard"
            )
    if in_doubt:
        clients = desk.style.listed(sorted(in_doubt))
        return desk.style.say(
            f"check what is really owed by {clients} before chasing",
            f"vérifier ce qui est vraiment dû par {clients} avant de relancer",
        )
    return None


def protect_cash(desk: Desk) -> str | None:
    """The action that helps the forecast most."""
    action = chase(desk)
    if action or not desk.knows_balance or not desk.forecast.may_run_out_on:
        return action
    day = desk.style.day(desk.forecast.may_run_out_on)
    return desk.style.say(
        f"line up credit or put off a payment before {day}", f"prévoir un crédit ou reporter un paiement avant le {day}"
    )


def overview(desk: Desk) -> Reply:
    found = position(desk)
    if desk.bills:
        found.append(overdue(desk))
    if desk.payables:
        found.append(payables(desk))
    what_if = desk.request.what_if
    if desk.transactions or desk.open_bills or desk.payables or desk.request.planned or what_if:
        if what_if and (what_if.late or what_if.items):
            supposed, without = supposing(desk, what_if)
            found += [supposed, *outlook(desk), without]
        else:
            found += outlook(desk)
        found.append(horizon(desk, desk.forecast))
    return Reply(found, protect_cash(desk))
