"""The spaCy component "g2g", which lets a standard pipeline read typed text. Extra: `[spacy]`.

spaCy imports this module by its entry point. That registers the component, `Doc._.typed`, and
`typed` and `typed_span` on tokens and spans.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from g2g_ngram import G2GError, InputError, Model, load
from g2g_ngram.convert.model import SHIPPED
from g2g_ngram.convert.options import Capitals, Options
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.text import StrPath, split_keeping_ends
from g2g_ngram.integrations.model_copy import copy_model

with needs_extra("spacy"):
    import srsly
    from spacy.language import Language
    from spacy.tokens import Doc

    from g2g_ngram.integrations.spacy_offsets import Conversion, record

SAVED_LISTS, SAVED_MODEL = "lists.msgpack", "model"

Lists = dict[str, list[tuple[str, bytes]]]
"""The name and content of each file of "words" and of "rules"."""


class Converter:
    """Replaces a Doc by that of its conversion, so it must come first in the pipeline."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        folder: str | None,
        lists: dict[str, list[str]],
        options: Options,
    ) -> None:
        self.nlp, self.name, self.options = nlp, name, options
        self._folder = folder
        self._loaded: tuple[Model, Lists] | Exception
        try:
            model = load(folder, **lists)
            self._loaded = model, {role: list(map(_read, paths)) for role, paths in lists.items()}
        except (OSError, G2GError) as error:
            # `spacy.load` makes the component from the old paths, before it gives the saved copies.
            self._loaded = error

    def _state(self) -> tuple[Model, Lists]:
        # No property: spaCy probes a component's `model` with `hasattr`, which would raise here.
        if isinstance(self._loaded, Exception):
            raise self._loaded
        return self._loaded

    def __call__(self, typed: Doc) -> Doc:
        if self.name in (names := self.nlp.pipe_names)[1:]:
            raise InputError(
                f"the component {self.name!r} makes a new Doc, which would lose the work of "
                f'{names[0]!r}; add it with nlp.add_pipe("g2g", first=True)'
            )
        conversion = self._converted(typed.text)
        doc = self.nlp.make_doc(conversion.output)
        doc.user_data.update(typed.user_data)
        doc._context = typed._context  # what `nlp.pipe(as_tuples=True)` carries
        record(doc, conversion)
        return doc

    def _converted(self, text: str) -> Conversion:
        model = self._state()[0]
        outputs, changes = [], []
        line_start = done = 0
        for line in split_keeping_ends(text):
            for token in model.analyse(line, options=self.options).tokens:
                if token.output != token.typed:
                    start = line_start + token.start
                    outputs += [text[done:start], token.output]
                    done = line_start + token.end
                    changes.append((start, done, len(token.output)))
            line_start += len(line)
        return Conversion(text, "".join(outputs) + text[done:], changes)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The lists. A model has to be in a folder, so only `to_disk` saves that."""
        return bytes(srsly.msgpack_dumps(self._state()[1]))

    def from_bytes(self, saved: bytes, *, exclude: Iterable[str] = ()) -> Self:
        lists: Lists = srsly.msgpack_loads(saved)
        paths: dict[str, list[Path]] = {"words": [], "rules": []}
        with TemporaryDirectory() as scratch:
            for role, own in paths.items():
                for number, (name, content) in enumerate(lists[role]):
                    # The suffix tells how a file is compressed.
                    own.append(Path(scratch, f"{role}-{number}-{Path(name).name}"))
                    own[-1].write_bytes(content)
            self._loaded = load(self._folder, **paths), lists
        return self

    def to_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> None:
        """Saves the lists, and any model but the one that ships."""
        folder, saved = self._state()[0].folder, Path(path)
        saved.mkdir(parents=True, exist_ok=True)
        (saved / SAVED_LISTS).write_bytes(self.to_bytes())
        if folder.path != SHIPPED:
            copy_model(folder, saved / SAVED_MODEL)
        elif (saved / SAVED_MODEL).exists():  # that of a pipeline which was saved here before
            shutil.rmtree(saved / SAVED_MODEL)

    def from_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> Self:
        saved = Path(path)
        if (saved / SAVED_MODEL).exists():
            self._folder = str(saved / SAVED_MODEL)
        # Version 0.1.0 saved nothing but the paths in the config.
        if (saved / SAVED_LISTS).exists():
            self.from_bytes((saved / SAVED_LISTS).read_bytes())
        self._state()
        return self


def _read(path: str) -> tuple[str, bytes]:
    return Path(path).name, Path(path).read_bytes()


@Language.factory(
    "g2g",
    default_config={"model": None, "words": [], "rules": [], "literal": False}
    | Options()._asdict()
    | {"capitals": None, "protect": []},
)
def make_converter(
    nlp: Language,
    name: str,
    model: str | None,
    words: list[str],
    rules: list[str],
    literal: bool,
    capitals: Capitals | None,
    keep_punctuation: bool,
    keep_abbreviations: bool,
    protect: list[str],
    restore_accents: bool,
) -> Converter:
    options = Options.of(
        literal=literal,
        capitals=capitals,
        keep_punctuation=keep_punctuation,
        keep_abbreviations=keep_abbreviations,
        protect=protect,
        restore_accents=restore_accents,
    )
    return Converter(nlp, name, model, {"words": words, "rules": rules}, options)
