"""Statements drawn after the descriptions of each bank's layout, with their awkward details. None is a real one."""

import datetime as dt

from pecule.periods import Month, french_date
from tests.statements.bank.pdf.paper import BOTTOM, Paper, french, side


def column(amount, debit, credit, thousands=" "):
    return (debit if amount < 0 else credit, french(amount, thousands), "right")


def value_date(row):
    return row.date - dt.timedelta(3)


def paged(paper, rows, header):
    header()
    for row in rows:
        if paper.y > BOTTOM:
            paper.turn()
            header()
        yield row


def rest_of_label(paper, x, row):
    for text in row.label[1:]:
        paper.line((x, text))


def cic(*accounts, paper=None, title_place="above"):
    paper = paper or Paper()
    paper.line((40, "RELEVE ET INFORMATIONS BANCAIRES"), (340, "MME CAMILLE LEROUX"))
    paper.line((40, "Votre conseiller : M. NOE GARNIER"), step=30)
    for account in accounts:

        def header(account=account):
            title = f"{account.name} N° {account.number} en euros"
            names = (50, "Date"), (100, "Date valeur"), (150, "Opération")
            sides = (440, "Débit EUROS", "centre"), (510, "Crédit EUROS", "centre")
            lines = {
                "above": [[(50, title)], [*names, *sides]],
                "beside": [[(50, title), *sides], names],
                "under": [[*names, *sides], [(150, title)], [(150, "TITULAIRE(S) : MME CAMILLE LEROUX")]],
            }
            for cells in lines[title_place]:
                paper.line(*cells, step=13)

        def balance(day, amount, *before):
            paper.line(*before, (200, f"SOLDE {side(amount)} AU {day:%d/%m/%Y}"), column(amount, 472, 542, "."))

        for row in paged(paper, account.rows, once_with(header, lambda a=account: balance(a.opened, a.opening))):
            dates = (50, f"{row.date:%d/%m/%Y}"), (100, f"{value_date(row):%d/%m/%Y}")
            paper.line(*dates, (150, row.label[0]), column(row.amount, 472, 542, "."))
            rest_of_label(paper, 150, row)
        totals = (472, french(account.debits, "."), "right"), (542, french(account.credits, "."), "right")
        paper.line((280, "Total des mouvements"), *totals)
        balance(account.closed, account.closing, (50, "Réf : 001"))
        paper.line((50, f"IBAN : FR76 0000 0111 11{account.number}33"), step=30)
    return paper.pdf()


def once_with(header, opening):
    """A header that is followed by the opening balance the first time only."""
    left = [opening]

    def draw():
        header()
        if left:
            left.pop()()

    return draw


def populaire_until_2022(account):
    paper = Paper("Times-Roman")
    paper.line((40, f"VOTRE COMPTE CHEQUES N° {account.number}"), step=30)

    def header():
        paper.line((50, "DATE"), (330, "DATE"), (385, "DATE"), step=5)
        paper.line((95, "LIBELLE / REFERENCE"), (435, "DEBIT"), (500, "CREDIT"), step=5)
        paper.line((50, "COMPTA"), (330, "OPERATION"), (385, "VALEUR"), step=14)

    def balance(day, amount):
        paper.line((95, f"SOLDE {side(amount)} AU {day:%d/%m/%Y}"), column(amount, 495, 560))

    month_end = Month.of(account.first_day).last_day
    for row in paged(paper, account.rows, once_with(header, lambda: balance(account.opened, account.opening))):
        if month_end and row.date > month_end:
            balance(month_end, account.opening + sum(account.amounts(month_end)))
            month_end = None
        dates = (50, f"{row.date:%d/%m}"), (335, f"{value_date(row):%d/%m}"), (388, f"{value_date(row):%d/%m}")
        paper.line(*dates, (95, row.label[0]), (285, "7KQ2M0X"), column(row.amount, 495, 560))
        rest_of_label(paper, 100, row)
    totals = (495, french(account.debits), "right"), (560, french(account.credits), "right")
    paper.line((95, "TOTAL DES MOUVEMENTS"), *totals)
    balance(account.closed, account.closing)
    return paper.pdf()


def populaire(account):
    paper = Paper()
    paper.line((40, f"DETAIL DES OPERATIONS DE VOTRE COMPTE CHEQUES N° {account.number}"), step=30)

    def signed(amount):
        return (555, f"{'- ' if amount < 0 else ''}{french(amount)} €", "right")

    def header():
        paper.line((50, "DATE"), (372, "DATE"), (430, "DATE"), step=5)
        paper.line((95, "LIBELLE / REFERENCE"), (513, "MONTANT"), step=5)
        paper.line((50, "COMPTA"), (360, "OPERATION"), (425, "VALEUR"), step=14)

    def balance(day, amount, mark=""):
        paper.line((95, f"SOLDE {side(amount)} AU {day:%d/%m/%Y}{mark}"), signed(amount))

    for row in paged(paper, account.rows, once_with(header, lambda: balance(account.opened, account.opening))):
        dates = (50, f"{row.date:%d/%m}"), (370, f"{value_date(row):%d/%m}"), (430, f"{value_date(row):%d/%m}")
        paper.line((9, "0001"), *dates, (84, "F"), (102, row.label[0]), (310, "0817345"), signed(row.amount))
        rest_of_label(paper, 108, row)
    paper.line((95, "TOTAL DES MOUVEMENTS DEBITEURS"), signed(-account.debits))
    paper.line((95, "TOTAL DES MOUVEMENTS CREDITEURS"), signed(account.credits))
    balance(account.closed, account.closing, "*")
    paper.turn()
    paper.line((50, "DATE"), (95, "DETAIL DE VOS PRELEVEMENTS SEPA RECUS"), (520, "DEBIT"))
    for row in account.rows[:3]:
        paper.line((50, f"{row.date:%d/%m}"), (102, row.label[0]), signed(abs(row.amount)))
    header()
    for row in account.rows[:2]:
        paper.line((50, f"{row.date:%d/%m}"), (102, row.label[0]), signed(row.amount))
    paper.line((95, "TOTAL"), signed(account.debits + 1))
    return paper.pdf()


def agricole(account):
    paper = Paper()
    paper.line((40, "SYNTHESE"))
    paper.line((40, "Livret A n° 99900011122"), (540, "4 000,00", "right"), step=30)
    paper.line((40, f"Compte Chèque n° {account.number} - Madame Camille Leroux"), step=20)

    def header():
        paper.line((30, "Date"), (62, "Date"), (100, "Libellé des opérations"), (440, "Débit"), (510, "Crédit"), step=9)
        paper.line((30, "opé."), (62, "valeur"), (555, "þ"), step=14)

    def balance(age, day, amount):
        paper.line((200, f"{age} solde {side(amount).lower()} au {day:%d.%m.%Y}"), column(amount, 475, 545))

    opening = once_with(header, lambda: balance("Ancien", account.opened, account.opening))
    for row in paged(paper, account.rows, opening):
        paper.put(475 if row.amount < 0 else 545, french(row.amount), align="right", lower=-1.2)
        paper.line((30, f"{row.date:%d.%m}"), (62, f"{value_date(row):%d.%m}"), (100, row.label[0]), (555, "¨"))
        rest_of_label(paper, 100, row)
    totals = (475, french(account.debits), "right"), (545, french(account.credits), "right")
    paper.line((200, "Total des opérations"), *totals)
    balance("Nouveau", account.closed, account.closing)
    return paper.pdf()


def bnp(account):
    paper = Paper("Courier")
    paper.line((200, "RELEVE DE COMPTE CHEQUES"))
    paper.line((200, f"du {french_date(account.opened)} au {french_date(account.closed)}"))
    paper.line((40, f"RIB : 00000 11111 {account.number} 33"), step=30)

    def header():
        names = (40, "Date"), (160, "Nature des opérations"), (350, "Valeur"), (430, "Débit"), (510, "Crédit")
        paper.line(*names, step=14)

    def split(amount):
        return (480 if amount < 0 else 560, french(amount).replace(",", " ,"), "right")

    def balance(day, amount):
        paper.line((80, f"SOLDE {side(amount)} AU {day:%d.%m.%Y}"), split(amount))

    for row in paged(paper, account.rows, once_with(header, lambda: balance(account.opened, account.opening))):
        paper.put(40, f"{row.date:%d.%m}")
        for text in row.label[:-1]:
            paper.line((80, text))
        paper.line((80, row.label[-1]), (352, f"{value_date(row):%d.%m}"), split(row.amount))
    totals = (480, french(account.debits), "right"), (560, french(account.credits), "right")
    paper.line((80, "TOTAL DES OPERATIONS"), *totals)
    balance(account.closed, account.closing)
    return paper.pdf()


def generale(account):
    paper = Paper()
    paper.line((340, "COMPTE DE PARTICULIER - en euros"))
    paper.line((340, f"n° 00000 11111 {account.number} 33"))
    paper.line((340, f"du {account.first_day:%d/%m/%Y} au {account.closed:%d/%m/%Y}"), step=30)

    def header():
        names = (40, "Date"), (90, "Valeur"), (220, "Nature de l'opération"), (440, "Débit"), (515, "Crédit")
        paper.line(*names, step=14)

    def opening():
        paper.line((250, f"SOLDE PRÉCÉDENT AU {account.opened:%d/%m/%Y}"), column(account.opening, 485, 560, "."))

    for row in paged(paper, account.rows, once_with(header, opening)):
        paper.put(486 if row.amount < 0 else 561, "*")
        dates = (30, f"{row.date:%d/%m/%Y}"), (80, f"{value_date(row):%d/%m/%Y}")
        paper.line(*dates, (130, row.label[0]), column(row.amount, 485, 560, "."))
        rest_of_label(paper, 130, row)
    totals = (485, french(account.debits, "."), "right"), (560, french(account.credits, "."), "right")
    paper.line((250, "TOTAUX DES MOUVEMENTS"), *totals)
    closing = f"{'-' if account.closing < 0 else '+'} {french(account.closing, '.')}"
    paper.line((250, f"NOUVEAU SOLDE AU {account.closed:%d/%m/%Y}"), (560, closing, "right"))
    return paper.pdf()


def bretagne(account):
    paper = Paper(glyph_by_glyph=True)
    paper.line((40, f"COMPTE CHEQUES N° {account.number}"), step=30)

    def places():
        shift = 0 if paper.page % 2 else -60
        return 490 + shift, 555 + shift

    def header():
        debit, credit = places()
        names = (40, "Date"), (80, "Date de Valeur"), (150, "Opération")
        paper.line(*names, (debit, "Débit", "right"), (credit, "Crédit", "right"), step=14)

    def balance(age, day, amount):
        paper.line((150, f"{age} SOLDE {side(amount)} AU {french_date(day).upper()}"), column(amount, *places()))

    header()
    balance("ANCIEN", account.opened, account.opening)
    for title, is_debit in (("VIREMENTS RECUS", False), ("PAIEMENTS", True)):
        rows = [row for row in account.rows if (row.amount < 0) == is_debit]
        paper.line((40, title))
        for row in rows:
            if paper.y > BOTTOM:
                paper.turn()
                header()
            dates = (40, f"{row.date:%d/%m}"), (85, f"{value_date(row):%d/%m/%Y}")
            paper.line(*dates, (150, row.label[0]), column(row.amount, *places()))
            rest_of_label(paper, 150, row)
        if rows:
            paper.line((250, "Sous-total"), column(-account.debits if is_debit else account.credits, *places()))
    balance("NOUVEAU", account.closed, account.closing)
    return paper.pdf()


def lcl(account):
    paper = Paper()
    paper.line((200, "RELEVE DE COMPTE COURANT"))
    paper.line((200, f"du {account.first_day:%d.%m.%Y} au {account.closed:%d.%m.%Y} - N° 12"))
    paper.line((40, f"Indicatif : 1111    Compte : {account.number}"), step=30)

    def header():
        paper.line((42, "DATE"), (200, "LIBELLE"), (365, "VALEUR"), (435, "DEBIT"), (505, "CREDIT"), step=16)

    def balance(day, words, amount):
        paper.line((42, f"{day:%d.%m}"), (265, words), column(amount, 480, 555))

    opening = once_with(header, lambda: balance(account.opened, "ANCIEN SOLDE", account.opening))
    for row in paged(paper, account.rows, opening):
        dates = (42, f"{row.date:%d.%m}"), (365, f"{value_date(row):%d.%m.%y}")
        paper.line(*dates, (75, row.label[0]), column(row.amount, 480, 555), (565, "."))
        rest_of_label(paper, 81, row)
    paper.line((93, "SOLDE INTERMEDIAIRE A FIN DECEMBRE"), column(account.closing, 480, 555))
    debits, credits = account.debits + max(-account.opening, 0), account.credits + max(account.opening, 0)
    paper.line((315, "TOTAUX"), (480, french(debits), "right"), (555, french(credits), "right"))
    balance(account.closed, "SOLDE EN EUROS", account.closing)
    return paper.pdf()


def bourso(account):
    paper = Paper()

    def header():
        paper.line((40, "Date"), (130, "N° de RIB"), (300, "Période"), (440, "Découvert autorisé"))
        period = f"du {account.first_day:%d/%m/%Y} au {account.closed:%d/%m/%Y}"
        rib = (100, f"00000 11111 {account.number} 33")
        paper.line((40, f"{account.closed:%d/%m/%Y}"), rib, (270, period), (490, "100,00 €", "right"), step=30)
        names = (40, "Date opération"), (200, "Libellé"), (380, "Valeur"), (450, "Débit"), (520, "Crédit")
        paper.line(*names, step=14)

    def opening():
        paper.line((320, "SOLDE AU :"), (375, f"{account.opened:%d/%m/%Y}"), column(account.opening, 490, 560, "."))

    for row in paged(paper, account.rows, once_with(header, opening)):
        dates = (45, f"{row.date:%d/%m/%Y}"), (375, f"{value_date(row):%d/%m/%Y}")
        paper.line(*dates, (100, row.label[0]), column(row.amount, 490, 560, "."))
        rest_of_label(paper, 110, row)
    paper.put(490 if account.closing < 0 else 560, french(account.closing, "."), align="right", lower=3.5)
    paper.line((300, "Nouveau solde en EUR :"))
    return paper.pdf()


def trade_republic(account):
    paper = Paper()

    def euros(x, amount):
        return (x, f"{'-' if amount < 0 else ''}{french(amount)} €")

    def short(day):
        return f"{day:%d} {Month.of(day).short_name}"

    first, last = account.first_day, account.closed
    paper.line((380, "DATE"), (420, f"{short(first)} {first.year} - {short(last)} {last.year}"))
    paper.line((380, "IBAN"), (420, f"FR760000011111{account.number}33"), step=30)
    names = (130, "SOLDE DÉBUT DE PÉRIODE"), (270, "ENTRÉE D'ARGENT"), (360, "SORTIE D'ARGENT")
    paper.line((40, "PRODUIT"), *names, (455, "SOLDE FIN DE PÉRIODE"), step=18)
    sums = euros(130, account.opening), euros(270, account.credits), euros(360, account.debits)
    paper.line((40, "Compte courant"), *sums, euros(455, account.closing), step=40)

    def header():
        paper.line((400, "ENTRÉE"), (455, "SORTIE"), step=4)
        paper.line((40, "DATE"), (100, "DESCRIPTION"), (530, "SOLDE"), step=4)
        paper.line((400, "D'ARGENT"), (455, "D'ARGENT"), step=22)

    balance = account.opening
    for row in paged(paper, account.rows, header):
        balance += row.amount
        paper.put(40, short(row.date), lower=-4)
        paper.put(40, str(row.date.year), lower=4)
        for position, text in enumerate(row.label):
            paper.put(100, text, lower=8 * position - 4 * (len(row.label) - 1))
        paper.line(euros(455 if row.amount < 0 else 400, abs(row.amount)), euros(515, balance), step=32)
    return paper.pdf()


BANKS = [cic, populaire_until_2022, populaire, agricole, bnp, generale, bretagne, lcl, bourso, trade_republic]
