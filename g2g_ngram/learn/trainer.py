"""Puts the parts of a model together."""

import lzma
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple

from g2g_ngram.core.engine import Engine
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.defaults import defaults_for
from g2g_ngram.learn.data.inputs import Inputs
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lexicon.census import FOREIGN, Census, take_census
from g2g_ngram.learn.lexicon.foreign import learn_foreign
from g2g_ngram.learn.lexicon.imported_model import ImportedModel
from g2g_ngram.learn.lexicon.language import LanguageModels, learn_language
from g2g_ngram.learn.lexicon.other_languages import learn_other_languages
from g2g_ngram.learn.made_pairs import context_pairs
from g2g_ngram.learn.progress import Progress
from g2g_ngram.learn.rules.channel import Channel, learn_channel
from g2g_ngram.learn.tuning.weights import UNCALIBRATED, Trial
from g2g_ngram.model import folder
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.characters import compile_letters, compile_script
from g2g_ngram.model.contexts import VOWEL, guessed_vowels
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import MADE_SOURCE, Rule, rules_as_table
from g2g_ngram.model.tables import open_tables
from g2g_ngram.model.word_rules import compile_word_rules, word_rules_as_table

LEAST_FOR_CONTEXT = 1_000  # words; the n-grams of fewer do more harm than good


class Build(NamedTuple):
    """A whole model in memory."""

    manifest: folder.Manifest
    arrays: dict[str, bytes]
    language: LanguageModels
    channel: Channel

    def engine(self) -> Engine:
        return Engine(open_tables(self.manifest, self.arrays))

    def adding(self, entries: folder.Manifest) -> "Build":
        return self._replace(manifest=self.manifest | entries)

    def trial(self, pairs: Sequence[Pair]) -> Trial:
        return Trial(self.manifest, self.arrays, pairs)

    def files(self) -> dict[str, bytes]:
        files = {name + folder.ARRAY_SUFFIX: content for name, content in self.arrays.items()}
        columns = list(self.channel.styles), self.channel.sources
        files[folder.RULES] = rules_as_table(self.channel.rules, *columns).encode()
        windows = rules_as_table(self.channel.table.window_rules(), *columns)
        files[folder.WINDOWS] = lzma.compress(windows.encode(), preset=1)
        files[folder.WORD_RULES] = word_rules_as_table(self.channel.word_rules).encode()
        return files | self.language.files


class Trainer(NamedTuple):
    """The one place that hands each step its share of the inputs."""

    inputs: Inputs
    alphabet: Alphabet
    recipe: Recipe
    progress: Progress

    def language(self, pairs: Sequence[Pair]) -> LanguageModels:
        """From the standard data, with the standard side of these pairs as one more corpus."""
        inputs, alphabet, recipe, progress = self
        data, reader = inputs.standard, inputs.reader
        own, words = reader.numbered(["\n".join(pair.standards[0] for pair in pairs)], data.words)
        if len(own):
            weight = recipe.pairs_share * sum(weight for _, weight in data.corpora) or 1
            data = data._replace(words=words, corpora=(*data.corpora, (own, weight)))
        if recipe.list_worth and data.frequencies:
            recipe = _leaning_on_lists(recipe, sum(len(text) for text, _ in data.corpora))
        with progress.step("Counting words"):
            census = take_census(data, inputs.abbreviations, alphabet, recipe)
        if self._has_foreign_words():
            census = _with_foreign_share(census, recipe.foreign_share)
        imported = ImportedModel(data.arpa, reader, alphabet, census) if data.arpa else None
        return learn_language(census, imported, alphabet, recipe, progress)

    def build(self, pairs: Sequence[Pair], language: LanguageModels) -> Build:
        inputs, alphabet, recipe, progress = self
        with progress.step("Learning rules"):
            channel = self._channel(pairs)
            typed_words = (rule.typed for rule in channel.word_rules)
            inner = [x for x in typed_words if "," in x or "." in x]
            arrays = compile_script(alphabet, recipe.question_mark, {*recipe.compounds, *inner})
            script = ScriptTables(arrays["characters"])
            arrays |= compile_letters(alphabet, recipe.orthography)
            arrays |= Rulebook(alphabet, channel.rules).compile() | channel.table.arrays()
            arrays |= compile_word_rules(channel.word_rules, script.word_key)
            arrays |= language.arrays | learn_foreign(
                inputs.foreign, inputs.borrowed, language.borrowed, channel.kept, channel.converted,
                alphabet, script, recipe,
            )  # fmt: skip
            arrays |= learn_other_languages(inputs.other_languages, recipe.other_words, script)
        weights, search = defaults_for(channel.summary["units"], channel.has_sequence)
        weights = weights | dict(recipe.weights)
        weights["sequence"] *= channel.has_sequence
        vowels = recipe.vowels or _vowels(channel.rules)
        if recipe.size:
            search = search | {"cache": min(max(recipe.size / 2e6, 1), search["cache"])}
        manifest = {
            "names": {"typed": recipe.typed_name, "standard": recipe.standard_name},
            "alphabet": asdict(alphabet),
            "question_mark": recipe.question_mark,
            "punctuation": dict(recipe.punctuation),
            "clitics": [x for x in map(alphabet.fold, recipe.clitics) if not alphabet.lacks(x)],
            "laughter": recipe.laughter,
            "vowels": vowels,
            "digraphs": recipe.orthography.digraphs(vowels),
            "letter_classes": _letter_classes(recipe, channel.rules),
            "apostrophe_accent": recipe.apostrophe_accent,
            "dropped_vowels": recipe.dropped_vowels,
            "dead_keys": recipe.dead_keys,
            "question_key": recipe.question_key,
            "lookalikes": _lookalikes(recipe, alphabet),
            "stress_reach": recipe.orthography.stress_reach,
            "consonant_run": recipe.orthography.consonant_run,
            "styles": channel.styles,
            "pair_sources": channel.sources,
            "weights": weights,
            "calibration": UNCALIBRATED,
            "search": search | dict(recipe.search),
            "rules": channel.summary,
            "language_model": language.summary,
            "sources": recipe.credits(),
        }
        return Build(manifest, arrays, language, channel)

    def _has_foreign_words(self) -> bool:
        inputs, only_typed = self.inputs, set(self.alphabet.typed) - set(self.alphabet.standard)
        kept = (not only_typed.isdisjoint(pair.standards[0]) for pair in inputs.pairs)
        return bool(inputs.foreign or inputs.borrowed) or any(kept)

    def _channel(self, pairs: Sequence[Pair]) -> Channel:
        inputs, alphabet, recipe, _ = self
        learn = partial(
            learn_channel, mapping=inputs.mapping, abbreviations=inputs.abbreviations,
            alphabet=alphabet, words_in=inputs.reader.words_in,
        )  # fmt: skip
        are_real = bool(inputs.pairs or inputs.unlabelled)
        # Pairs that a mapping made or a model guessed are regular, however unlikely each is.
        limits = recipe if inputs.pairs else replace(recipe, word_rules=0)
        if not inputs.mapping.contexts:
            limits = limits if inputs.pairs else replace(limits, sequence_order=0)
            return learn(pairs, recipe=limits, are_real=are_real)
        # The mapping's contexts become windows, learned from words that it types.
        real = [pair for pair in pairs if pair.source != MADE_SOURCE]
        made = context_pairs(inputs.mapping, alphabet, inputs.standard, real)
        channel = learn([*real, *made], recipe=replace(limits, word_rules=0), are_real=True)
        if not real:
            return replace(channel, summary=channel.summary | {"made_by_mapping": True})
        # The report and the rules for whole words speak of what people typed.
        own = learn(real, recipe=replace(limits, window=0, sequence_order=0), are_real=True)
        summary = own.summary | {name: channel.summary[name] for name in ("units", "rules")}
        return replace(channel, word_rules=own.word_rules, summary=summary)


def _leaning_on_lists(recipe: Recipe, corpus_words: int) -> Recipe:
    """A little text must not outweigh a good frequency list."""
    share = recipe.list_worth / (recipe.list_worth + corpus_words)
    order = recipe.order if corpus_words >= LEAST_FOR_CONTEXT else 1
    return replace(recipe, list_share=max(recipe.list_share, share), order=order)


def _with_foreign_share(census: Census, least: float) -> Census:
    """Clean text and word lists may have no foreign words, but that must not forbid them."""
    probability = census.probability.copy()
    probability[FOREIGN] = max(probability[FOREIGN], least)
    return replace(census, probability=probability)


def _letter_classes(recipe: Recipe, rules: Sequence[Rule]) -> dict[str, str]:
    # A context's V also takes in the letters that are typed as two vowels, such as ai.
    vowels = {VOWEL: recipe.vowels or guessed_vowels(rules)}
    return {**vowels, **recipe.orthography.letter_classes, **recipe.letter_classes}


def _lookalikes(recipe: Recipe, alphabet: Alphabet) -> dict[str, str]:
    pairs = (alphabet.fold(x + y) for x, y in recipe.orthography.lookalikes.items())
    return {pair[0]: pair[1] for pair in pairs if not alphabet.lacks(pair)}


def _vowels(rules: Sequence[Rule]) -> str:
    """The standard letters that are usually typed as one Latin vowel."""
    plain = (x for x in rules if len(x.standard) == 1 and not x.has_context)
    usual = {x.standard: x.typed for x in sorted(plain, key=lambda rule: rule.probability)}
    return "".join(sorted(letter for letter, typed in usual.items() if typed in list("aeiou")))
