from pecule.budget.questions.records import HouseholdQuestion
from pecule.services.household.ask import ask
from pecule.services.household.importing.imports import add_files
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions


def asking(home, today, **statements):
    """Stores each statement as NAME.csv, and gives the function that asks that household a question."""
    wiring = Wiring(Settings(pecule_home=home))
    files = [(f"{name}.csv", text.encode()) for name, text in statements.items()]
    add_files(wiring, "small", files, ReadOptions())

    def asked(question, context=None):
        return ask(wiring, "small", HouseholdQuestion(question=question, context=context), today)

    return asked
