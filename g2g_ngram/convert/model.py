"""The Model: everything that a program can ask of a converter."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Unpack

from g2g_ngram.checks import (
    Paths,
    StrPath,
    check_many,
    checked_count,
    checked_path,
    checked_paths,
    checked_text,
)
from g2g_ngram.convert.columns import python_values
from g2g_ngram.convert.cores import available_cores
from g2g_ngram.convert.options import OptionKeywords, Options, for_kernel
from g2g_ngram.core.engine import Engine
from g2g_ngram.errors import InputError, ModelError
from g2g_ngram.model.folder import REINSTALL, Folder, open_folder
from g2g_ngram.model.tables import open_tables, settings_of
from g2g_ngram.schema.options import PLAIN
from g2g_ngram.schema.settings import SETTINGS

# Converting plain text needs none of these, and a short run should not wait for their imports.
if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents
    from g2g_ngram.convert.ranking import Rank, Ranker
    from g2g_ngram.convert.result import Candidate, Language, Outline, Reading, Result, Spelling
    from g2g_ngram.convert.spellings import Speller
    from g2g_ngram.convert.trace import Tracer
    from g2g_ngram.model.edits import Edits, GivenRules, GivenWords

Item = TypeVar("Item")

SHIPPED_NAME = "el"
SHIPPED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "models", SHIPPED_NAME)
MAX_NBEST = 100
MAX_JOBS = 256
TEXTS_PER_BATCH = 2048
OUTLINES_AT_ONCE = 256
# In characters. Threads take some milliseconds to import and start.
LEAST_BATCH, LARGEST_BATCH = 1 << 14, 1 << 18
LEAST_BULK_BLOCK = 1 << 11
WORTH_THREADS = 1 << 16
WIDE_SEARCH = {setting.name: setting.wide for setting in SETTINGS if setting.wide}


class Model:
    """A loaded model. It never changes, and threads may share it."""

    def __init__(self, folder: Folder, edits: "Edits | None" = None, wide: bool = False) -> None:
        self.folder = folder
        self._wide = wide
        self._edits = edits
        self._spellers: dict[str | None, Speller] = {}
        try:
            self._arrays = self.contents.edited_arrays() if edits else folder.arrays()
            search = settings_of(folder.manifest)
            if wide:
                search |= {name: max(search[name], x) for name, x in WIDE_SEARCH.items()}
            self._engine = self._engine_with(search)
            self._styles = list(folder.manifest["styles"])
            if not all(isinstance(x, str) for x in folder.manifest.get("pair_sources", ())):
                raise ValueError("the sources of its pairs are no names")
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            cause = f"lacks {error}" if isinstance(error, KeyError) else str(error)
            raise ModelError(f"{folder.path}: is damaged ({cause}); {REINSTALL}") from None

    def __repr__(self) -> str:
        return f"<g2g_ngram.Model {self.folder.path!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self.folder.path == SHIPPED:
            return _unpickled, (SHIPPED_NAME, "", self._edits, self._wide)
        return _unpickled, (self.folder.path, self.folder.fingerprint(), self._edits, self._wide)

    @cached_property
    def contents(self) -> "Contents":
        """The rules, lexicon and alphabet."""
        from g2g_ngram.convert.contents import Contents
        from g2g_ngram.model.edits import Edits

        return Contents(self.folder, self._edits or Edits())

    @property
    def language_names(self) -> "dict[Language, str]":
        names = self.folder.manifest["names"]
        return {
            "typed": names["typed"],
            "standard": names["standard"],
            "foreign": "other",
            "other": "none",
        }

    def edited(self, words: "GivenWords" = (), rules: "GivenRules" = ()) -> "Model":
        """This model with more listed words and rules. A pair is (typed, standard).

        >>> load().edited(["Ζαζά", ("thx", "ευχαριστώ")]).convert("thx zaza")
        'Ευχαριστώ Ζαζά'
        """
        from g2g_ngram.model.edits import Edits, given_edits

        old, new = self._edits or Edits(), given_edits(words, rules)
        return Model(self.folder, Edits(old.words + new.words, old.rules + new.rules), self._wide)

    def widened(self) -> "Model":
        """This model with a slow search that prunes little, and may choose other words."""
        return Model(self.folder, self._edits, wide=True)

    def convert(self, text: str, **options: Unpack[OptionKeywords]) -> str:
        """Converts any number of lines, each as a message of its own.

        >>> load().convert("kalimera, ti kaneis?")
        'Καλημέρα, τι κάνεις;'
        """
        return self._engine.convert(
            checked_text("text", text), for_kernel(options) if options else PLAIN
        )

    def convert_jsonl(self, text: str, **options: Unpack[OptionKeywords]) -> str:
        """A line of JSON, with `output` and `tokens`, for each line of `text`."""
        pieces = self._engine.json_pieces(checked_text("text", text), for_kernel(options))
        return "".join(_decoded(pieces))

    def convert_blocks(
        self,
        blocks: Iterable[str],
        *,
        jobs: int | None = 1,
        jsonl: bool = False,
        whole_lines: bool = True,
        **options: Unpack[OptionKeywords],
    ) -> Iterator[str]:
        """Converts a stream of blocks of whole lines, in order.

        With `jobs=None`, it takes every available core once the stream proves large. Without
        `whole_lines`, the JSON of a very long line comes in pieces, which takes far less memory.
        """
        check_many("blocks", "texts", blocks, "use convert for one")
        checked = (checked_text("a block", block) for block in blocks)
        jobs, asked = _checked_jobs(jobs), for_kernel(options)
        if not jsonl:
            return _mapped(partial(self._engine.convert, options=asked), checked, jobs)
        pieces = _mapped(partial(self._engine.json_pieces, options=asked), checked, jobs)
        done = map(_decoded, pieces)
        return map("".join, done) if whole_lines else chain.from_iterable(done)

    def convert_many(
        self, texts: Iterable[Item], *, jobs: int | None = 1, **options: Unpack[OptionKeywords]
    ) -> list[Item]:
        """Converts each text. What is no string, such as a missing value, is passed through."""
        check_many("texts", "texts", texts, "use convert for one")
        remaining, size, jobs = python_values(texts), TEXTS_PER_BATCH, _checked_jobs(jobs)
        if jobs != 1:
            # A file's block, or a few long documents, must still make a batch for each thread.
            items = list(remaining)
            remaining, characters = iter(items), sum([len(x) for x in items if isinstance(x, str)])
            jobs = jobs or (available_cores() if characters >= WORTH_THREADS else 1)
            share = min(max(characters // jobs, LEAST_BATCH), LARGEST_BATCH)
            size = len(items) * share // (characters or 1) + 1
        batches = iter(lambda: list(islice(remaining, size)), [])
        convert = partial(self._engine.convert_each, options=for_kernel(options))
        return [text for batch in _mapped(convert, batches, jobs) for text in batch]

    def analyse(self, line: str, **options: Unpack[OptionKeywords]) -> "Result":
        """One line's tokens, with their offsets, confidence and language."""
        from g2g_ngram.convert.trace import trace_line

        return trace_line(self._engine, _one_line(line), for_kernel(options), self._styles)

    def outlines(
        self, lines: Iterable[str], **options: Unpack[OptionKeywords]
    ) -> "Iterator[Outline]":
        """As `analyse` for each line, without making a record for each token."""
        from g2g_ngram.convert.result import Outline

        def outline(line: str) -> Outline:
            parts = self._engine.segments(
                _one_line(line), asked, lambda x: Outline(x.output, x.tokens(False), x.styles())
            )
            if len(parts) == 1:
                return parts[0]
            outputs, tokens, styles = zip(*parts, strict=True)
            return Outline("".join(outputs), list(chain.from_iterable(tokens)), styles[0])

        asked, outlines = for_kernel(options), map(outline, lines)
        # In runs, so that the caller's work does not push the model out of the processor's cache.
        return chain.from_iterable(iter(lambda: list(islice(outlines, OUTLINES_AT_ONCE)), []))

    def detect(self, line: str) -> "Result":
        """The same judgement as converting makes: see `.language` of the line and its tokens."""
        return self.analyse(line)

    def explain(
        self, line: str, *, pruned: bool = True, **options: Unpack[OptionKeywords]
    ) -> "Result":
        """As `analyse`, and each token's candidates with the reasons for their scores.

        With `pruned`, a second search adds the rivals that converting drops early.
        """
        from g2g_ngram.convert.trace import trace_line

        wider = self._rival_engine if pruned else None
        return trace_line(
            self._engine, _one_line(line), for_kernel(options), self._styles, self._tracer, wider
        )

    def nbest(
        self,
        line: str,
        k: int = 5,
        *,
        rank: "Rank" = "combined",
        pruned: bool = True,
        **options: Unpack[OptionKeywords],
    ) -> "list[Reading]":
        """Up to `k` different outputs for one line: that of `convert`, and then the best others.

        `pruned` is as in `explain`. The other ranks order only what converting keeps.
        """
        from g2g_ngram.convert.ranking import best_sequences
        from g2g_ngram.convert.result import Reading
        from g2g_ngram.convert.rivals import merged_readings

        k = checked_count("k", k, MAX_NBEST)
        _check_rank(rank)
        line, asked = _one_line(line), for_kernel(options)
        if rank != "combined":
            return self._ranker.readings(line, rank, k, asked)

        def best(engine: Engine, count: int) -> list[list[Reading]]:
            return engine.segments(line, asked, lambda x: [Reading(*y) for y in x.best(count)])

        if pruned and k > 1 and (wider := self._rival_engine):
            # More than `k`, lest a reading pass for pruned because the searches order it apart.
            both = zip(best(self._engine, 2 * k), best(wider, k), strict=True)
            choices = [merged_readings(kept, more, k) for kept, more in both]
        else:
            choices = best(self._engine, k)
        return choices[0] if len(choices) == 1 else best_sequences(choices, k)

    def candidates(
        self,
        word: str,
        k: int = 10,
        *,
        rank: "Rank" = "combined",
        capitals: Literal["names", "typed"] = "typed",
        keep_abbreviations: bool = True,
    ) -> "list[Candidate]":
        """Up to `k` readings of one word, best first. By default they are literal ones."""
        k = checked_count("k", k, MAX_NBEST)
        _check_rank(rank)
        if capitals not in ("names", "typed"):
            raise InputError(f"for one word, capitals is names or typed, not {capitals!r}")
        options = Options(capitals, keep_punctuation=True, keep_abbreviations=keep_abbreviations)
        tokens = self.explain(
            checked_text("word", word), pruned=rank == "combined", options=options
        ).tokens
        if len(tokens) != 1:
            raise InputError(f"{word!r} is not one word; use `explain` or `nbest` for a line")
        if rank != "combined":
            return self._ranker.candidates(tokens[0], rank, k, for_kernel({"options": options}))
        return list(tokens[0].candidates[:k])

    def spellings(self, word: str, k: int = 5, *, style: str | None = None) -> "list[Spelling]":
        """Up to `k` ways to type a standard word or phrase, likeliest first.

        >>> [x.text for x in load().spellings("Χανιά", 2)]
        ['Xania', 'Chania']
        """
        word, k = checked_text("word", word), checked_count("k", k, MAX_NBEST)
        return self.speller(style).spellings(word, k)

    def speller(self, style: str | None = None) -> "Speller":
        """What lists the spellings in one style or scheme, or by default in all styles."""
        if style is not None:
            checked_text("style", style)
        if style not in self._spellers:
            from g2g_ngram.convert.spellings import Speller

            tables = open_tables(self.folder.manifest, self._arrays)
            self._spellers[style] = Speller.of_model(self.contents, tables, style)
        return self._spellers[style]

    def knows(self, word: str) -> bool:
        """Whether the lexicon or the user's list has the word, in any case."""
        lower = checked_text("word", word).lower()
        return lower in self.contents.listed_words or word in self.contents.lexicon

    def fold(self, text: str) -> str:
        """`text` without case, accents or final forms."""
        return self.contents.alphabet.fold(checked_text("text", text))

    def sound_alike(self, one: str, other: str) -> bool:
        """Whether two standard words are commonly typed the same way."""
        return self.contents.rulebook.typed_alike(self.fold(one), self.fold(other))

    def _engine_with(self, search: dict[str, float]) -> Engine:
        return Engine(open_tables(self.folder.manifest | {"search": search}, self._arrays))

    @cached_property
    def _rival_engine(self) -> Engine | None:
        from g2g_ngram.convert.rivals import rival_search

        if self._wide:
            return None
        return self._engine_with(rival_search(settings_of(self.folder.manifest)))

    @cached_property
    def _ranker(self) -> "Ranker":
        from g2g_ngram.convert.ranking import Ranker

        return Ranker(self._engine, self.contents)

    @cached_property
    def _tracer(self) -> "Tracer":
        from g2g_ngram.convert.trace import Tracer

        return Tracer(self.contents)


def load(path: StrPath | None = None, *, words: Paths = None, rules: Paths = None) -> Model:
    """Opens a model folder, with any word lists and rule tables.

    The str "el", the default, names the Greek model that ships. A folder of that name is "./el".
    """
    word_lists, rule_tables = checked_paths("words", words), checked_paths("rules", rules)
    model = Model(_opened(SHIPPED_NAME if path is None else checked_path("path", path)))
    if not (word_lists or rule_tables):
        return model
    from g2g_ngram.model.edits import read_edited_rules, read_listed_words

    styles = list(model.folder.manifest["styles"])
    return model.edited(
        (word for file in word_lists for word in read_listed_words(file)),
        (rule for file in rule_tables for rule in read_edited_rules(file, styles)),
    )


def convert(text: str, **options: Unpack[OptionKeywords]) -> str:
    """Converts Greeklish with the model that ships."""
    return _shipped_model().convert(text, **options)


@lru_cache(maxsize=1)
def _shipped_model() -> Model:
    return load()


@lru_cache(maxsize=8)
def _unpickled(path: str, fingerprint: str, edits: "Edits | None", wide: bool) -> Model:
    """A process maps each model once. The one that ships is found wherever it is installed."""
    folder = _opened(path)
    if fingerprint and folder.fingerprint() != fingerprint:
        cause = "is not the model that was pickled, as it has been trained or changed since"
        raise ModelError(f"{path}: {cause}; restore that model, or load this one and pickle it")
    return Model(folder, edits, wide)


def _opened(path: StrPath) -> Folder:
    return open_folder(SHIPPED if path == SHIPPED_NAME else os.path.abspath(path))


def _one_line(line: str) -> str:
    text = checked_text("line", line).rstrip("\r\n")
    if "\n" in text or "\r" in text:
        raise InputError("this takes one line at a time; split the text at its line ends")
    return text


def _check_rank(rank: str) -> None:
    if rank not in ("combined", "distance", "likelihood"):
        raise InputError(f"rank is combined, distance or likelihood, not {rank!r}")


def _decoded(pieces: Iterable[str | memoryview]) -> Iterator[str]:
    return (piece if isinstance(piece, str) else str(piece, "utf-8") for piece in pieces)


def _checked_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else checked_count("jobs", jobs, MAX_JOBS)


def _mapped(convert: "partial[Item]", blocks: Iterator[Any], jobs: int | None) -> Iterator[Item]:
    """With no number of `jobs`, the blocks are converted here until their size calls for more."""
    if jobs is None:
        size = 0
        for block in blocks:
            # Someone who sends a line and waits for it gains nothing from threads, ever.
            size += len(block) if len(block) >= LEAST_BULK_BLOCK else 0
            if size >= WORTH_THREADS:
                yield from _mapped(convert, chain([block], blocks), available_cores())
                return
            yield convert(block)
    elif jobs == 1:
        yield from map(convert, blocks)
    else:
        from g2g_ngram.convert.parallel import map_in_order

        yield from map_in_order(convert, blocks, jobs)
