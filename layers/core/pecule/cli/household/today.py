"""`pecule today` and `pecule letter`."""

import typer

app = typer.Typer()
