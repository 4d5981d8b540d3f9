"""The way in on a stack: Cognito's managed login, for invited members only."""
