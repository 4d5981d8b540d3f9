"""`pecule household invite|members|remove`: who may sign in to a stack's app."""

import typer

household_app = typer.Typer()
