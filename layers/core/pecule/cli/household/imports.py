import typer

from pecule.cli.household.bank_files import BankOptions, Files, import_files, with_bank_options
from pecule.cli.terminal import JsonFlag, print_json

app = typer.Typer()


@app.command("import")
@with_bank_options
def import_command(bank: BankOptions, files: Files, as_json: JsonFlag = False) -> None:
    """Read bank files, and show their months, what is worth a look and what stayed unknown."""
    from pecule.cli.household.import_report import print_import

    result = import_files(files, bank)
    if as_json:
        print_json(result)
    else:
        print_import(result, bank.rules_path)
