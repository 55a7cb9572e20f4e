"""A whole report, which a notebook shows as tables."""

from g2g_ngram.display.blocks import Section
from g2g_ngram.display.html import html_fragment


class Report(Section):
    __slots__ = ()

    def _repr_html_(self) -> str:
        return html_fragment(self)
