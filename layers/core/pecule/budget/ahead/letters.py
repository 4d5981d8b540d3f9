"""Letters filled in from the rows. What the rows cannot tell is left in [brackets]."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pecule.budget.ahead.commitments import Obligation, name_of, obligations
from pecule.budget.ahead.shapes import Letter, LetterKind, LetterOffer
from pecule.budget.findings import double_charge, fee_over_cap, fragile_customer
from pecule.budget.findings.incidents import is_incident_fee, paid
from pecule.budget.findings.naming import PER
from pecule.budget.findings.rights import right, right_to_switch
from pecule.budget.findings.view import View
from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.categories import INSURANCE, TELECOM
from pecule.ledger.entries import Entry
from pecule.money import ZERO, format_money
from pecule.narration.language import FRENCH
from pecule.periods import Month, add_months, french_date
from pecule.text import one_line

MONTHS_OF_FEES = 12
MONTHS_OF_FRAGILITY = 3
MONTHS_OF_DOUBLES = 6
MONTHS_TO_LEAVE_AN_OPERATOR = 4
MAX_LABEL_QUOTED = 80
# With more, the request would not be on the letter's first page.
MAX_ROWS_LISTED = 15
BANK = "[Nom et adresse de votre banque]"
CLOSING = "Je vous prie d'agréer, Madame, Monsieur, mes salutations distinguées."
NOTHING_TO_WRITE: dict[LetterKind, str] = {
    "fees": "Aucun frais d’incident n’apparaît dans vos douze derniers mois.",
    "fragile": "Vos derniers relevés ne montrent ni cinq incidents en un mois, ni trois mois d’incidents de suite.",
    "double-charge": "Aucun paiement en double n’a été repéré dans vos six derniers mois.",
    "cancellation": "Aucun abonnement ni contrat en cours ne peut être résilié par une simple lettre.",
}
_BLANK = re.compile(r"\[([^\]]+)\]")
# A number, and not the name of the file that stands in for one.
_ACCOUNT_NUMBER = re.compile(r"[^.]*\d{4}[^.]*")


@dataclass(frozen=True, slots=True)
class Matter:
    """What one letter is about."""

    title: str
    addressee: str
    subject: str
    paragraphs: list[str]
    rows: list[Entry]
    notes: list[str] = field(default_factory=list)


def offers(view: View) -> list[LetterOffer]:
    found = []
    for kind, matters in _MATTERS.items():
        found += [
            LetterOffer(kind=kind, title=_typeset(one.title), transaction=one.rows[-1].id) for one in matters(view)
        ]
    return found


def write(view: View, kind: LetterKind, day: dt.date, transaction: str | None = None) -> Letter:
    """`transaction` is any row of the matter. Without it, the largest fees or the latest double are taken."""
    matters = list(_MATTERS[kind](view))
    if not matters:
        raise NotFoundError(NOTHING_TO_WRITE[kind])
    if transaction:
        matters = [matter for matter in matters if any(row.id == transaction for row in matter.rows)]
        if not matters:
            raise NotFoundError(f"L’opération {one_line(transaction)[:40]} ne donne pas lieu à cette lettre.")
    elif kind == "cancellation" and len(matters) > 1:
        raise InvalidInputError("Indiquez l’opération du contrat à résilier : la liste des lettres la donne.")
    matter = matters[0]
    parts = ["[Vos prénom et nom]\n[Votre adresse]", matter.addressee, f"[Votre ville], le {french_date(day)}"]
    parts += [f"Objet : {matter.subject}", "Madame, Monsieur,", *matter.paragraphs, CLOSING, "[Votre signature]"]
    text = _typeset("\n\n".join(parts))
    return Letter(
        kind=kind,
        title=_typeset(matter.title),
        subject=_typeset(matter.subject),
        text=text,
        blanks=list(dict.fromkeys(_BLANK.findall(text))),
        notes=[_typeset(note) for note in (*matter.notes, "Relisez-la avant de l'envoyer : Pécule n'envoie rien.")],
        transactions=[row.id for row in matter.rows],
    )


def _typeset(text: str) -> str:
    return "\n".join(map(FRENCH.typeset, text.split("\n")))


def _quoted(text: str) -> str:
    """Brackets are kept for the blanks."""
    return " ".join(one_line(text).replace("[", "(").replace("]", ")").split())[:MAX_LABEL_QUOTED]


def _listed(view: View, rows: Sequence[Entry]) -> str:
    lines = []
    for row in rows:
        amount = format_money(-row.amount, view.currency, always_cents=True)
        lines.append(f"– {french_date(row.date)}, {_quoted(row.transaction.label)} : {amount}")
    return "\n".join(lines)


def _listed_by_month(view: View, rows: Sequence[Entry]) -> str:
    lines = []
    for month, group in groupby(rows, key=lambda row: Month.of(row.date)):
        fees = list(group)
        amount = format_money(paid(fees), view.currency, always_cents=True)
        count = "un prélèvement" if len(fees) == 1 else f"{len(fees)} prélèvements"
        lines.append(f"– {month.in_french}, {count} : {amount}")
    return "\n".join(lines)


def _account(row: Entry) -> str:
    if _ACCOUNT_NUMBER.fullmatch(row.account):
        return f"compte {_quoted(row.account)}"
    return "compte n° [Numéro du compte]"


def _past_views(view: View, months: int) -> Iterator[View]:
    """The latest first."""
    for position in reversed(range(len(view.months))):
        if view.month.when.since(view.months[position].when) < months:
            yield replace(view, month=view.months[position], earlier=view.months[:position])


def _fees(view: View) -> Iterator[Matter]:
    months = [month for month in view.months if view.month.when.since(month.when) < MONTHS_OF_FEES]
    fees = [entry for month in months for entry in month.debits if is_incident_fee(entry)]
    by_account = [[fee for fee in fees if fee.account == name] for name in sorted({fee.account for fee in fees})]
    for rows in sorted(by_account, key=paid, reverse=True):
        total = view.money(paid(rows))
        paragraphs = [
            f"Depuis le {french_date(rows[0].date)}, vous avez prélevé sur mon {_account(rows[0])} "
            f"{total} de frais d'incident et de découvert :",
            _listed(view, rows) if len(rows) <= MAX_ROWS_LISTED else _listed_by_month(view, rows),
            *_over_the_caps(view, rows),
            "Je vous demande de réexaminer ces frais et de m'en rembourser tout ou partie, à titre commercial.",
        ]
        if view.currency == "EUR" and sum(row.trade == "rejection" for row in rows) > 1:
            paragraphs.append(
                "Si plusieurs de ces rejets concernent un même paiement, je demande aussi le remboursement des frais "
                f"perçus au-delà du premier ({right('rejection').reference})."
            )
        paragraphs.append("Je vous remercie de me répondre par écrit.")
        notes = ["En dessous des plafonds légaux, la banque est libre de refuser."]
        yield Matter(
            f"Remboursement de {total} de frais",
            BANK,
            "demande de remboursement de frais bancaires",
            paragraphs,
            rows,
            notes,
        )


def _over_the_caps(view: View, rows: Sequence[Entry]) -> Iterator[str]:
    if view.currency != "EUR":
        return
    for trade, name in fee_over_cap.CAPPED.items():
        fees, caps = fee_over_cap.capped_fees(rows, trade), right(trade)
        over = ZERO
        for month in {fee.month for fee in fees}:
            over += fee_over_cap.excess([fee for fee in fees if fee.month == month], trade)
        limit = f"{view.money(caps.cap_each)} par opération"
        if caps.cap_monthly.is_finite():
            limit += f" et {view.money(caps.cap_monthly)} par mois"
        if over:
            yield (
                f"Les {name} ne peuvent dépasser {limit} ({caps.reference}). Sauf erreur de ma part, ce plafond est "
                f"dépassé de {view.money(over)} : je vous demande de me restituer cette somme."
            )


def _fragile(view: View) -> Iterator[Matter]:
    told = set()
    cap, offer = right("fragile"), right("specific_offer")
    for past in _past_views(view, MONTHS_OF_FRAGILITY):
        for grounds in fragile_customer.grounds(past):
            if grounds.fees[0].account in told:
                continue
            told.add(grounds.fees[0].account)
            paragraphs = [
                f"Mon {_account(grounds.fees[0])} montre {grounds.shown}. Ce mois-là, les frais d'incident ont "
                f"atteint {view.money(paid(grounds.fees))} :",
                _listed(view, grounds.fees),
                "Je vous demande d'examiner ma situation au regard des critères de la clientèle en situation de "
                f"fragilité financière ({cap.reference}) et, si j'en relève, de plafonner ces frais à "
                f"{view.money(cap.cap_monthly)} par mois et de me rembourser ce qui aurait été prélevé au-delà.",
                "Je souhaite aussi recevoir les conditions de votre offre spécifique, qui les plafonne à "
                f"{view.money(offer.cap_monthly)} par mois, en vue d'y souscrire.",
                "Je vous remercie de me répondre par écrit.",
            ]
            notes = ["La banque tient aussi compte de vos revenus. Lisez ce que l'offre comprend avant d'y souscrire."]
            subject = "plafonnement des frais d'incident et offre spécifique"
            yield Matter("Plafond des frais et offre spécifique", BANK, subject, paragraphs, grounds.fees, notes)


def _double_charges(view: View) -> Iterator[Matter]:
    credits = [entry for month in view.months for entry in month.entries if entry.amount > 0]
    for past in _past_views(view, MONTHS_OF_DOUBLES):
        for first, second in double_charge.pairs(past):
            later = (entry for entry in credits if entry.date >= second.date)
            if any((entry.payee, entry.amount) == (second.payee, -second.amount) for entry in later):
                continue
            name, amount = _quoted(name_of(second)), view.money(-second.amount)
            paragraphs = [
                f"Mon relevé bancaire montre deux débits de {amount} à votre profit :",
                _listed(view, [first, second]),
                "Un seul était dû, au titre de [Référence de l'achat ou du contrat]. Je vous demande de me rembourser "
                f"le second, soit {amount}, sur le compte débité.",
            ]
            notes = ["Vérifiez d'abord qu'il ne s'agit pas de deux achats, et joignez ces deux lignes de votre relevé."]
            subject = f"remboursement d'un double débit de {amount}"
            yield Matter(
                f"Double débit {name} de {amount}",
                f"{name}\n[Adresse du service client]",
                subject,
                paragraphs,
                [first, second],
                notes,
            )


def _cancellations(view: View) -> Iterator[Matter]:
    for contract in sorted(obligations(view), key=lambda one: one.label):
        if not contract.is_cancellable:
            continue
        name, last = _quoted(contract.label), contract.last
        price = f"{view.money(-last.amount)} {PER[contract.cadence]}"
        paragraphs = [
            f"Je vous demande de résilier mon contrat n° [Numéro de contrat ou de client], facturé {price}, dès que "
            f"ses conditions le permettent. Le dernier paiement date du {french_date(last.date)}.",
            *_grounds_to_leave(view, contract),
            "Merci de me confirmer par écrit la date de fin du contrat, et de cesser alors tout prélèvement.",
        ]
        notes = ["Vérifiez votre durée d'engagement et votre préavis."]
        if last.category is INSURANCE or right_to_switch(last):
            notes.append("Si cette assurance est obligatoire ou vous protège, ayez-en une autre avant de résilier.")
        addressee = f"{name}\n[Adresse du service des résiliations]"
        yield Matter(
            f"Résiliation {name} ({price})",
            addressee,
            "résiliation de mon contrat",
            paragraphs,
            contract.payments,
            notes,
        )


def _grounds_to_leave(view: View, contract: Obligation) -> Iterator[str]:
    if view.currency != "EUR":
        return
    last, ground = contract.last, right_to_switch(contract.last)
    if ground in ("insurance", "health_cover"):
        what = "une complémentaire santé" if ground == "health_cover" else "une assurance auto, habitation ou santé"
        yield (
            f"[À garder s'il s'agit d'{what} souscrite il y a plus d'un an] "
            f"Ce contrat ayant plus d'un an, je peux le résilier à tout moment ({right(ground).reference})."
        )
    if last.category is not TELECOM:
        return
    changes = [pair for pair in pairwise(contract.payments) if pair[0].amount != pair[1].amount]
    if not changes or contract.estimated:
        return
    before, after = changes[-1]
    if after.amount < before.amount and view.last_day <= add_months(after.date, MONTHS_TO_LEAVE_AN_OPERATOR):
        yield (
            "[À garder si l'opérateur a annoncé cette hausse il y a moins de quatre mois] Mon tarif est passé de "
            f"{view.money(-before.amount)} à {view.money(-after.amount)} le {french_date(after.date)}. Je refuse cette "
            f"modification, et demande une résiliation sans frais ({right('telecom_rise').reference})."
        )


_MATTERS: dict[LetterKind, Callable[[View], Iterator[Matter]]] = {
    "fees": _fees,
    "fragile": _fragile,
    "double-charge": _double_charges,
    "cancellation": _cancellations,
}
