"""Tables of typed and standard text that the commands and a spreadsheet both read as they are."""

from collections.abc import Iterable

from g2g_ngram.explain.views.serialize import FORMULA_SIGNS

UNSAFE_STARTS = ('"', *FORMULA_SIGNS)


def two_columns(rows: Iterable[tuple[str, str]]) -> str:
    """With the header, a reader need not guess at the separator or at what the first row is."""
    return "".join(f"{_cell(x)}\t{_cell(y)}\n" for x, y in (("typed", "standard"), *rows))


def _cell(text: str) -> str:
    """After a space, a formula or a quote is text. Our readers drop it, unlike an apostrophe."""
    text = " ".join(text.split())
    return " " + text if text.startswith(UNSAFE_STARTS) else text
