"""The spaCy component "g2g", which lets a standard pipeline read typed text. Extra: `[spacy]`.

Importing this module registers the component, `Doc._.typed`, and `typed` and `typed_span` on
tokens and spans.
"""

from g2g_ngram import Model, load
from g2g_ngram.files.text import split_keeping_ends
from g2g_ngram.integrations.extras import needs_extra

with needs_extra("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

Offsets = tuple[int, int]


class Converter:
    """Replaces a Doc by that of its conversion, so it must come first in the pipeline."""

    def __init__(self, nlp: Language, model: Model, literal: bool) -> None:
        self.nlp = nlp
        self.model = model
        self.literal = literal

    def __call__(self, typed: Doc) -> Doc:
        text = typed.text
        output, origins = self._converted(text)
        doc = self.nlp.make_doc(output)
        doc.user_data.update(typed.user_data)
        doc._context = typed._context  # what `nlp.pipe(as_tuples=True)` carries
        doc._.typed = text
        for token in doc:
            token._.typed_span = origins[token.idx][0], origins[token.idx + len(token) - 1][1]
        return doc

    def _converted(self, text: str) -> tuple[str, list[Offsets]]:
        """The output, and for each of its characters the typed ones that it came from."""
        outputs: list[str] = []
        origins: list[Offsets] = []

        def add(start: int, end: int, output: str) -> None:
            outputs.append(output)
            if output == text[start:end]:
                origins.extend((at, at + 1) for at in range(start, end))
            else:
                origins.extend([(start, end)] * len(output))

        line_start = done = 0
        for line in split_keeping_ends(text):
            for token in self.model.analyse(line, literal=self.literal).tokens:
                start = line_start + token.start
                add(done, start, text[done:start])
                done = line_start + token.end
                add(start, done, token.output)
            line_start += len(line)
        add(done, len(text), text[done:])
        return "".join(outputs), origins


@Language.factory("g2g", default_config={"model": None, "words": [], "rules": [], "literal": False})
def make_converter(
    nlp: Language, name: str, model: str | None, words: list[str], rules: list[str], literal: bool
) -> Converter:
    return Converter(nlp, load(model, words=words, rules=rules), literal)


def _span_offsets(span: Span) -> Offsets | None:
    if not len(span) or span.doc._.typed is None:
        return None
    return span[0]._.typed_span[0], span[-1]._.typed_span[1]


def _typed_text(part: Token | Span) -> str | None:
    offsets = part._.typed_span
    return None if offsets is None else str(part.doc._.typed[slice(*offsets)])


Doc.set_extension("typed", default=None, force=True)
Token.set_extension("typed_span", default=None, force=True)
Token.set_extension("typed", getter=_typed_text, force=True)
Span.set_extension("typed_span", getter=_span_offsets, force=True)
Span.set_extension("typed", getter=_typed_text, force=True)
