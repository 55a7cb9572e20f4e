"""Puts the parts of a model together, and tunes them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from g2g_ngram.core.engine import Engine
from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.inputs import Inputs
from g2g_ngram.learn.data.letters import choose_alphabet
from g2g_ngram.learn.lexicon.census import Census, take_census
from g2g_ngram.learn.lexicon.foreign import learn_foreign
from g2g_ngram.learn.lexicon.language import LanguageModels, learn_language
from g2g_ngram.learn.lexicon.other_languages import learn_other_languages
from g2g_ngram.learn.progress import Progress
from g2g_ngram.learn.rules.channel import Channel, learn_channel
from g2g_ngram.learn.tuning import weights as tuning
from g2g_ngram.learn.tuning.defaults import defaults_for
from g2g_ngram.model import folder
from g2g_ngram.model.characters import compile_letters, compile_script
from g2g_ngram.model.rulebook import Rulebook
from g2g_ngram.model.rules import Rule, rules_as_table
from g2g_ngram.model.tables import open_tables
from g2g_ngram.model.word_rules import compile_word_rules, word_rules_as_table

# The pairs' own standard side as a corpus: its weight beside 1 for all the others together.
PAIRS_WEIGHT = 0.15


@dataclass
class Build:
    """A whole model in memory."""

    manifest: folder.Manifest
    arrays: dict[str, bytes]
    language: LanguageModels
    channel: Channel

    def engine(self) -> Engine:
        return Engine(open_tables(self.manifest, self.arrays))

    def files(self) -> dict[str, bytes]:
        files = {name + folder.ARRAY_SUFFIX: content for name, content in self.arrays.items()}
        files[folder.RULES] = rules_as_table(self.channel.rules, self.manifest["styles"]).encode()
        files[folder.WORD_RULES] = word_rules_as_table(self.channel.word_rules).encode()
        return files | self.language.files


class Trainer:
    def __init__(self, inputs: Inputs, progress: Progress) -> None:
        self.inputs = inputs
        self.progress = progress
        self.alphabet = choose_alphabet(inputs)

    def language(self, pairs: Sequence[Pair]) -> tuple[Census, LanguageModels]:
        inputs = self.inputs
        texts = list(inputs.corpora)
        own = inputs.numbered(["\n".join(pair.standards[0] for pair in pairs)])
        if len(own):
            texts.append((own, PAIRS_WEIGHT * sum(weight for _, weight in texts) or 1))
        with self.progress.step("Counting words"):
            census = take_census(inputs, self.alphabet, texts)
        return census, learn_language(inputs, self.alphabet, census, self.progress)

    def build(self, pairs: Sequence[Pair], census: Census, language: LanguageModels) -> Build:
        inputs, recipe, alphabet = self.inputs, self.inputs.recipe, self.alphabet
        with self.progress.step("Learning rules"):
            # Pairs that a mapping made or a model guessed are regular, however unlikely each is.
            limits = recipe if inputs.pairs else replace(recipe, sequence_order=0, word_rules=0)
            are_real = bool(inputs.pairs or inputs.unlabelled)
            channel = learn_channel(
                pairs, inputs.mapping, inputs.abbreviations, alphabet, inputs.words_in, limits,
                are_real=are_real,
            )  # fmt: skip
            typed_words = (rule.typed for rule in channel.word_rules)
            inner = [x for x in typed_words if "," in x or "." in x]
            arrays = compile_script(alphabet, recipe.question_mark, {*recipe.compounds, *inner})
            script = ScriptTables(arrays["characters"])
            arrays |= compile_letters(alphabet, inputs.orthography)
            arrays |= Rulebook(alphabet, channel.rules).compile()
            arrays |= compile_word_rules(channel.word_rules, script.word_key) | channel.sequence
            arrays |= language.arrays | learn_foreign(
                inputs, alphabet, script, census.borrowed, channel.kept, channel.converted
            )
            arrays |= learn_other_languages(inputs.other_languages, recipe.other_words, script)
        weights, search = defaults_for(channel.summary["units"], channel.has_sequence)
        weights = weights | dict(recipe.weights)
        weights["sequence"] *= channel.has_sequence
        manifest = {
            "names": {"typed": recipe.typed_name, "standard": recipe.standard_name},
            "alphabet": asdict(alphabet),
            "question_mark": recipe.question_mark,
            "laughter": recipe.laughter,
            "vowels": recipe.vowels or _vowels(channel.rules),
            "apostrophe_accent": recipe.apostrophe_accent,
            "styles": channel.styles,
            "weights": weights,
            "calibration": tuning.UNCALIBRATED,
            "search": search | dict(recipe.search),
            "rules": channel.summary,
            "language_model": language.summary,
            "sources": [
                {"role": x.role, "files": x.name, "credit": x.credit, "licence": x.licence}
                for x in recipe.sources
            ],
        }
        return Build(manifest, arrays, language, channel)

    def tune(self, trials: Sequence[tuple[Build, Sequence[Pair]]]) -> dict[str, Any]:
        """Weights and calibration for models that have not seen the pairs beside them."""
        with self.progress.step("Tuning"):
            weights = tuning.tuned_weights([(x.manifest, x.arrays, pairs) for x, pairs in trials])
        for build, _ in trials:
            build.manifest["weights"] = weights
        verdicts = [
            x for build, pairs in trials for x in tuning.gather_verdicts(build.engine(), pairs)
        ]
        return {
            "weights": weights,
            "calibration": tuning.fit_calibration(verdicts),
        }


def _vowels(rules: Sequence[Rule]) -> str:
    """The standard letters that are usually typed as one Latin vowel."""
    plain = (x for x in rules if len(x.standard) == 1 and not x.has_context)
    usual = {x.standard: x.typed for x in sorted(plain, key=lambda rule: rule.probability)}
    return "".join(sorted(letter for letter, typed in usual.items() if typed in list("aeiou")))
