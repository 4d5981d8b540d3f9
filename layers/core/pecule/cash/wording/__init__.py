"""How the cash desk says what it found."""
