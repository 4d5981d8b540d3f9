"""`pecule web`."""

import typer

app = typer.Typer()
