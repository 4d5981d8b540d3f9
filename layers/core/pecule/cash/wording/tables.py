"""The report as tables of text, for the terminal and the page alike."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from pecule.cash.clients.receivables import OpenInvoice
from pecule.cash.clients.risk import LEVELS
from pecule.cash.flows import Comparison, Summary
from pecule.cash.report import CashReport, FileRead
from pecule.cash.settling.payments import Match
from pecule.cash.wording.style import Style
from pecule.money import ZERO, share
from pecule.narration.language import capitalise, sentence
from pecule.periods import Period

MAX_ROWS = 15
WEEKS_SHOWN = 6
WIDE_CHARACTERS = 48
# The report's codes, which stay in English in its JSON.
_IN_FRENCH = {
    "not yet due": "à échoir",
    "1-30 days": "1 à 30 jours",
    "31-60 days": "31 à 60 jours",
    "61-90 days": "61 à 90 jours",
    "over 90 days": "plus de 90 jours",
    "spike": "hausse",
    "drop": "baisse",
    "missing": "absence",
    "new": "nouveauté",
    "number": "numéro",
    "client and amount": "nom et montant",
    "client": "nom",
    "amount": "montant",
    "invoices": "factures",
    "supplier bills": "factures fournisseurs",
    "transactions": "opérations",
    "bank statement": "relevé bancaire",
    "bank book": "livre de banque",
    "journal": "écritures",
    "weekly metrics": "indicateurs",
}


@dataclass(frozen=True, slots=True)
class TextTable:
    title: str
    headers: Sequence[str]
    # `l` for each column of text, and `r` for each of figures.
    sides: str
    rows: Sequence[Sequence[str]]
    note: str = ""
    # The risk that a cell's text stands for.
    levels: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_wide(self) -> bool:
        return max(sum(map(len, row)) for row in self.rows) > WIDE_CHARACTERS


def sources_table(sources: Sequence[FileRead], style: Style) -> TextTable:
    rows = []
    for source in sources:
        columns = ", ".join(f"{meaning}={header}" for meaning, header in source.columns.items())
        rows.append([source.file, f"{_word(source.kind, style)} ({source.records})", columns])
    headers = style.say("File|Read as|Columns (--column changes one)", "Fichier|Lu comme|Colonnes (voir --column)")
    return TextTable(style.say("Files", "Fichiers"), headers.split("|"), "lll", rows)


class Tables:
    """A table may have no rows; it is then not shown."""

    def __init__(self, report: CashReport) -> None:
        self._report = report
        self.style = Style(report.currency, report.locale, report.language)
        self._say, self._money = self.style.say, self.style.money
        day, lowest = self.style.day(report.as_of), self.style.day(report.forecast.lowest_date)
        self.title = self._say(f"Cash report, {day}", f"Trésorerie au {day}")
        self.low_point = self._say(f"Low point, {lowest}", f"Point bas, {lowest}")

    def headline(self) -> dict[str, str]:
        report = self._report
        name = self._say("Balance", "Solde") if report.balance_kind == "balance" else self._say("Net flow", "Flux net")
        figures = {
            name: self._money(report.balance),
            self._say("Overdue", "En retard"): self._money(report.overdue.total),
            self._say("Not yet due", "À échoir"): self._money(report.upcoming.total),
        }
        if report.supplier_bills:
            to_pay = sum((bill.amount for bill in report.supplier_bills), ZERO)
            figures[self._say("Owed to suppliers", "Dû aux fournisseurs")] = self._money(to_pay)
        figures[self.low_point] = self.style.roughly(report.forecast.lowest_balance)
        return figures

    def forecast_title(self) -> str:
        return self._say(
            f"{self._subject()} over the next {self._horizon()}, with its 80% band",
            f"{self._subject()} prévu sur {self._horizon()}, avec sa fourchette à 80\xa0%",
        )

    def chart_title(self) -> str:
        return self._say(
            f"{self._subject()} so far, then over the next {self._horizon()} with its 80% band",
            f"{self._subject()} passé, puis prévu sur {self._horizon()} avec sa fourchette à 80\xa0%",
        )

    def all(self) -> list[TextTable]:
        report, say = self._report, self._say
        tables = [
            self._weeks_ahead(),
            self._scheduled(),
            self._open_invoices(),
            self._matches(
                say("Possible payments, not counted", "Paiements possibles, non comptés"), report.possible_payments
            ),
            self._matches(say("Settled from the bank", "Règlements trouvés en banque"), report.settled_from_bank[::-1]),
            self._supplier_bills(),
            self._ageing(),
            self._clients(),
            self._anomalies(),
            self._categories(say("Income:", "Entrées :"), report.income_by_category),
            self._categories(say("Expenses:", "Sorties :"), report.expenses_by_category),
            self._summaries(say("Months", "Mois"), report.monthly),
            self._summaries(say("Weeks", "Semaines"), report.weekly[-WEEKS_SHOWN:]),
            *map(self._comparison, report.comparisons),
            sources_table(report.sources, self.style),
        ]
        return [table for table in tables if table.rows]

    def _subject(self) -> str:
        if self._report.balance_kind == "balance":
            return self._say("Balance", "Solde")
        return self._say("Running net flow", "Flux net cumulé")

    def _horizon(self) -> str:
        days = len(self._report.forecast.days)
        if days % 7:
            return self.style.counted(days, "day", "jour")
        return self.style.counted(days // 7, "week", "semaine")

    def _day(self, date: dt.date) -> str:
        return self._say(self.style.day(date), f"{date:%d/%m/%Y}")

    def _period(self, period: Period, *, complete: bool = True) -> str:
        name = self.style.period(period)
        return name if complete else name + self._say(" (part)", " (partiel)")

    def _table(self, title: str, headers: tuple[str, str], sides: str, rows: Sequence[Sequence[str]]) -> TextTable:
        """`headers` are in English and in French, set apart by `|`."""
        note = ""
        if len(rows) > MAX_ROWS:
            hidden = self.style.counted(len(rows) - MAX_ROWS, "more row", "autre ligne")
            note = self._say(f"{hidden} in the JSON report.", f"{hidden} dans le rapport JSON.")
        return TextTable(title, self._say(*headers).split("|"), sides, rows[:MAX_ROWS], note)

    def _weeks_ahead(self) -> TextTable:
        """For a forecast that was asked for in weeks."""
        rows = []
        forecast = self._report.forecast
        for week in forecast.weeks if len(forecast.days) % 7 == 0 else ():
            figures = (week.dated_in, week.dated_out, week.other, week.balance, week.low)
            rows.append([self._day(week.period.end), *map(self.style.roughly, figures)])
        headers = self._say(
            "Week to|Dated in|Dated out|The rest|At its end|Poor case",
            "Jusqu'au|Entrées|Sorties|Sans date|À la fin|Cas bas",
        )
        return TextTable(self._say("Week by week", "Semaine par semaine"), headers.split("|"), "lrrrrr", rows)

    def _scheduled(self) -> TextTable:
        largest = sorted(self._report.forecast.scheduled, key=lambda item: -abs(item.amount))[:MAX_ROWS]
        largest.sort(key=lambda item: item.date)
        rows = [[item.name, self._day(item.date), self.style.roughly(item.amount)] for item in largest]
        title = self._say("Largest expected movements", "Principaux mouvements attendus")
        return self._table(title, ("What|Date|Amount", "Quoi|Date|Montant"), "lrr", rows)

    def _open_invoices(self) -> TextTable:
        rows = []
        for one in self._report.open_invoices:
            due, expected = self._day(one.due_date), self._day(one.expected_payment_date)
            rows.append([one.id, one.client, self._money(one.amount), due, self._lateness(one), expected])
        headers = ("Invoice|Client|Owed|Due|Late|Expected", "Facture|Client|Reste dû|Échéance|Retard|Attendue")
        return self._table(self._say("Open invoices", "Factures à encaisser"), headers, "llrrrr", rows)

    def _lateness(self, invoice: OpenInvoice) -> str:
        if invoice.days_overdue:
            return self.style.counted(invoice.days_overdue, "day", "jour")
        # Before the due date, nothing is certain.
        chance = self.style.percent(min(max(invoice.late_probability * 100, Decimal(1)), Decimal(99)))
        return self._say(f"{chance} risk", f"risque {chance}")

    def _matches(self, title: str, matches: Sequence[Match]) -> TextTable:
        rows = [
            [
                one.invoice,
                one.client,
                self._day(one.date),
                self._money(one.amount),
                one.label,
                _word(one.basis, self.style),
            ]
            for one in matches
        ]
        headers = ("Invoice|Name|Date|Amount|In the bank|Clue", "Facture|Nom|Date|Montant|En banque|Indice")
        return self._table(title, headers, "llrrll", rows)

    def _supplier_bills(self) -> TextTable:
        bills = self._report.supplier_bills
        rows = [[one.id, one.supplier, self._money(one.amount), self._day(one.due_date)] for one in bills]
        headers = ("Bill|Supplier|Owed|Due", "Facture|Fournisseur|Reste dû|Échéance")
        return self._table(self._say("Supplier bills", "Factures à payer"), headers, "llrr", rows)

    def _ageing(self) -> TextTable:
        bands = [one for one in self._report.ageing if one.count]
        rows = [[_word(one.band, self.style), str(one.count), self._money(one.total)] for one in bands]
        headers = ("Overdue by|Invoices|Owed", "Retard|Factures|Reste dû")
        return self._table(self._say("Ageing", "Balance âgée"), headers, "lrr", rows)

    def _clients(self) -> TextTable:
        rows = [
            [one.client, self.style.level(one.risk), sentence(one.evidence), sentence(one.next_step)]
            for one in self._report.clients
        ]
        table = self._table(
            "Clients", ("Client|Risk|Evidence|Next step", "Client|Risque|Constat|À faire"), "llll", rows
        )
        return replace(table, levels={self.style.level(level): level for level in LEVELS})

    def _anomalies(self) -> TextTable:
        rows = [[_word(one.kind, self.style), sentence(one.text)] for one in self._report.anomalies]
        return self._table("Anomalies", ("Kind|What", "Type|Quoi"), "ll", rows)

    def _categories(self, title: str, amounts: Mapping[str, Decimal]) -> TextTable:
        total = sum(amounts.values(), ZERO)
        rows = [
            [name, self._money(amount), self.style.percent(share(amount, total))] for name, amount in amounts.items()
        ]
        return self._table(
            f"{title} {self._money(total)}", ("Category|Amount|Share", "Catégorie|Montant|Part"), "lrr", rows
        )

    def _summaries(self, title: str, summaries: Sequence[Summary]) -> TextTable:
        rows = []
        for one in reversed(summaries):
            figures = map(self._money, (one.income, one.expenses, one.net))
            rows.append([self._period(one.period, complete=one.complete), *figures])
        return self._table(title, ("Period|In|Out|Net", "Période|Entrées|Sorties|Net"), "lrrr", rows)

    def _comparison(self, comparison: Comparison) -> TextTable:
        now, then, say = comparison.current, comparison.previous, self._say
        lines = [
            (say("In", "Entrées"), now.income, then.income),
            (say("Out", "Sorties"), now.expenses, then.expenses),
            ("Net", now.net, then.net),
        ]
        for driver in comparison.drivers:
            side = say("in", "entrées") if driver.type == "income" else say("out", "sorties")
            lines.append((f"{say('Driver:', 'dont')} {driver.category} ({side})", driver.current, driver.previous))
        rows = []
        for name, new, old in lines:
            sign = "+" if new > old else ""
            rows.append([name, self._money(new), self._money(old), sign + self._money(new - old)])
        current, previous = self._period(now.period), self._period(then.period, complete=then.complete)
        title = say(f"{current} against {previous}", f"{capitalise(current)}, et avant : {previous}")
        return self._table(title, ("Flow|Now|Before|Change", "Flux|Maintenant|Avant|Écart"), "lrrr", rows)


def _word(code: str, style: Style) -> str:
    return style.say(code, _IN_FRENCH[code])
