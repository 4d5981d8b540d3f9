"""Letters filled in from the rows. What the rows cannot tell is left in [brackets]."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from pecule.budget.ahead.bank_letters import fee_caps, fee_refunds
from pecule.budget.ahead.commitments import Obligation, name_of, obligations
from pecule.budget.ahead.matter import Matter, listed, past_views, quoted
from pecule.budget.ahead.shapes import Letter, LetterKind, LetterOffer
from pecule.budget.findings import double_charge
from pecule.budget.findings.naming import PER
from pecule.budget.findings.rights import right, right_to_switch
from pecule.budget.findings.view import View
from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.categories import INSURANCE, TELECOM
from pecule.narration.language import FRENCH
from pecule.periods import add_months, french_date
from pecule.text import one_line

MONTHS_OF_DOUBLES = 6
MONTHS_TO_LEAVE_AN_OPERATOR = 4
CLOSING = "Je vous prie d'agréer, Madame, Monsieur, mes salutations distinguées."
NOTHING_TO_WRITE: dict[LetterKind, str] = {
    "fees": "Aucun frais d’incident n’apparaît dans vos douze derniers mois.",
    "fragile": "Vos derniers relevés ne montrent ni cinq incidents en un mois, ni trois mois d’incidents de suite.",
    "double-charge": "Aucun paiement en double n’a été repéré dans vos six derniers mois.",
    "cancellation": "Aucun abonnement ni contrat en cours ne peut être résilié par une simple lettre.",
}
_BLANK = re.compile(r"\[([^\]]+)\]")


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


def _double_charges(view: View) -> Iterator[Matter]:
    credits = [entry for month in view.months for entry in month.entries if entry.amount > 0]
    for past in past_views(view, MONTHS_OF_DOUBLES):
        for first, second in double_charge.pairs(past):
            later = (entry for entry in credits if entry.date >= second.date)
            if any((entry.payee, entry.amount) == (second.payee, -second.amount) for entry in later):
                continue
            name, amount = quoted(name_of(second)), view.money(-second.amount)
            paragraphs = [
                f"Mon relevé bancaire montre deux débits de {amount} à votre profit :",
                listed(view, [first, second]),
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
        name, last = quoted(contract.label), contract.last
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
    "fees": fee_refunds,
    "fragile": fee_caps,
    "double-charge": _double_charges,
    "cancellation": _cancellations,
}
