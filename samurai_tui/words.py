"""Matching a word as a person types it."""

import unicodedata


def folded(text: str) -> str:
    """The words in lower case, without accents or punctuation: " São-Paulo! " gives "sao paulo"."""
    letters = (
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= letter <= "\u036f"
    )
    return " ".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters).split())
