"""The English of a choice, and the checks on a model's."""
