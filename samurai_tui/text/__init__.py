"""Events, moves and views as sentences, per language."""
