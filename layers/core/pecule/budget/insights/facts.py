"""What stands out in a month, each figure in a French clause that carries its meaning."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.insights.activity import Activity
from pecule.budget.wording.phrases import percent, quoted
from pecule.ledger.categories import BANK_FEES, CASH, UNKNOWN
from pecule.ledger.counting.count import total
from pecule.ledger.entries import Entry
from pecule.money import format_money, format_number, share
from pecule.narration.language import FRENCH
from pecule.narration.script import Fact
from pecule.periods import french_day

TOP_CATEGORIES = 3
FEWEST_VISITS = 4
SMALL_PAYMENT = Decimal(15)
FEWEST_SMALL_PAYMENTS = 8
NOTABLE_UNKNOWN_PERCENT = 10


class Observer:
    def __init__(self, month: Activity) -> None:
        self._month = month
        self._totals = month.totals

    def essentials(self) -> list[Fact]:
        """What no summary may leave out."""
        return [self._flows(), self._net(), *self._coverage()]

    def highlights(self) -> list[Fact]:
        detectors = (self._saved, self._top, self._wants, self._largest, self._habit, self._small, self._to_check)
        return [fact for detect in detectors for fact in detect()]

    def sample(self) -> list[Fact]:
        return [
            Fact(
                f"payment_{number}",
                -entry.amount,
                f"vous avez payé {self._money(-entry.amount)} le {french_day(entry.date)} "
                f"({quoted(entry.transaction.label)}, {entry.category.name})",
            )
            for number, entry in enumerate(self._month.sample, 1)
        ]

    def _flows(self) -> Fact:
        income, spending = self._totals.income, self._totals.spending
        received = f"vos revenus s’élèvent à {self._money(income)}" if income else "aucun revenu n’apparaît"
        if spending > 0:
            spent = f"vos dépenses {'' if income else 's’élèvent '}à {self._money(spending)}"
        elif spending:
            spent = f"vos remboursements dépassent vos dépenses de {self._money(-spending)}"
        else:
            spent = "vos dépenses sont nulles"
        return Fact("flows", spending, f"en {self._month.when.in_french}, {received} et {spent}")

    def _net(self) -> Fact:
        income, net = self._totals.income, self._totals.net
        if not net:
            return Fact("net", net, "vos revenus et vos dépenses s’équilibrent")
        if net < 0:
            shortfall = self._money(-net)
            return Fact("net", net, f"vos dépenses dépassent vos revenus de {shortfall}", f"un déficit de {shortfall}")
        part = f", soit {percent(share(net, income))} de vos revenus" if net < income else ""
        # Otherwise the reader cannot tell whether what went to savings is still to be taken off.
        left = self._money(net)
        if self._totals.saved > 0:
            left += " avant épargne"
        return Fact("net", net, f"il vous reste {left}{part}", f"un excédent de {left}")

    def _coverage(self) -> Iterator[Fact]:
        if not self._month.complete:
            first, last = (french_day(self._month.entries[end].date) for end in (0, -1))
            same_month = " " + last.partition(" ")[2]
            days = f"du {first}" if first == last else f"du {first.removesuffix(same_month)} au {last}"
            yield Fact("coverage", None, f"ces chiffres ne portent que sur les opérations {days}")

    def _saved(self) -> Iterator[Fact]:
        saved = self._totals.saved
        if saved > 0:
            yield Fact("saved", saved, f"vous avez versé {self._money(saved)} sur votre épargne")
        elif saved < 0:
            yield Fact("saved", saved, f"vous avez puisé {self._money(-saved)} dans votre épargne")

    def _top(self) -> Iterator[Fact]:
        known = [found for found in self._month.categories if found.amount > 0 and found.category != UNKNOWN.name]
        if top := known[:TOP_CATEGORIES]:
            listed = FRENCH.enumerate([f"{found.category} ({self._money(found.amount)})" for found in top])
            if len(top) > 1:
                is_outranked = self._spent_on(UNKNOWN.name) > top[-1].amount
                subject = "vos premiers postes identifiés sont" if is_outranked else "vos premiers postes sont"
            else:
                has_others = len(self._month.categories) > 1
                subject = "votre seul poste identifié est" if has_others else "votre seul poste est"
            yield Fact("top_categories", top[0].amount, f"{subject} {listed}")

    def _wants(self) -> Iterator[Fact]:
        """Unclassified spending is left out: nothing shows that it was a want."""
        wants = total(self._month.entries, "choice") - self._spent_on(UNKNOWN.name)
        if 0 < wants < self._totals.spending:
            part = percent(share(wants, self._totals.spending))
            clause = f"vos envies représentent {self._money(wants)}, soit {part} de vos dépenses"
            yield Fact("wants", wants, clause, f"{self._money(wants)} d’envies")

    def _largest(self) -> Iterator[Fact]:
        wants = [entry for entry in self._month.payments if entry.bucket == "choice" and entry.category is not CASH]
        if len(wants) > 1 and wants[0].category is not UNKNOWN:
            amount, where = -wants[0].amount, f"{_payee(wants[0])}, le {french_day(wants[0].date)}"
            yield Fact("largest_want", amount, f"votre plus gros achat plaisir est de {self._money(amount)} ({where})")

    def _habit(self) -> Iterator[Fact]:
        by_payee: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._month.payments:
            if entry.payee and entry.category not in (CASH, BANK_FEES):
                by_payee[entry.payee].append(entry)
        visits = max(by_payee.values(), key=len, default=[])
        if len(visits) >= FEWEST_VISITS:
            paid = total(visits, "core", "choice")
            clause = f"vous avez payé {_payee(visits[0])} {_count(visits)} fois, pour {self._money(paid)} en tout"
            yield Fact("habit", paid, clause)

    def _small(self) -> Iterator[Fact]:
        small = [entry for entry in self._month.payments if -entry.amount < SMALL_PAYMENT]
        if len(small) >= FEWEST_SMALL_PAYMENTS:
            paid = total(small, "core", "choice")
            subject = f"vos {_count(small)} paiements de moins de {self._money(SMALL_PAYMENT)}"
            yield Fact("small_payments", paid, f"{subject} totalisent {self._money(paid)}")

    def _to_check(self) -> Iterator[Fact]:
        if (fees := self._spent_on(BANK_FEES.name)) > 0:
            yield Fact("bank_fees", fees, f"vos frais bancaires s’élèvent à {self._money(fees)}")
        unknown = self._spent_on(UNKNOWN.name)
        if unknown > 0 and share(unknown, self._totals.spending) >= NOTABLE_UNKNOWN_PERCENT:
            yield Fact("unclassified", unknown, f"il reste {self._money(unknown)} de dépenses à classer")

    def _spent_on(self, name: str) -> Decimal:
        return next((found.amount for found in self._month.categories if found.category == name), Decimal(0))

    def _money(self, amount: Decimal) -> str:
        return format_money(amount, self._month.currency).replace("-", "−")


def _payee(entry: Entry) -> str:
    return quoted(entry.brand or entry.payee.upper() or entry.transaction.label or entry.category.name)


def _count(entries: list[Entry]) -> str:
    return format_number(len(entries))
