"""The library behind the Python models of Regulars."""
