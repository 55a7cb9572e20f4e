"""Puts an adapted model together from the base and some of the user's data."""

from collections import Counter
from dataclasses import asdict
from typing import NamedTuple

from g2g_ngram.core.tables.script import ScriptTables
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.census import count_words
from g2g_ngram.learn.adapt.corrections import FIXING, Corrections
from g2g_ngram.learn.adapt.foreign import foreign_arrays
from g2g_ngram.learn.adapt.language import MixedLanguage
from g2g_ngram.learn.adapt.letters import letter_arrays
from g2g_ngram.learn.adapt.material import Material
from g2g_ngram.learn.adapt.rules import MixedRules, Rules
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.rules.channel import UNSEEN_SIGHTINGS
from g2g_ngram.model import folder
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.word_rules import WordRule, word_rules_as_table
from g2g_ngram.schema.records import WordRuleKind

PAIR_COUNTS = ("word_pairs", "set_aside", "foreign_or_abbreviated")
SHORT_FORM_PROBABILITY = 0.5 / UNSEEN_SIGHTINGS


class Weights(NamedTuple):
    text: float
    """The share of the user's text in the language models."""
    pairs: float
    """How many of the base's sightings of a spelling one in the user's pairs counts for."""


class Adapted(NamedTuple):
    """A model in memory, still without its readable tables."""

    manifest: folder.Manifest
    weights: Weights
    rules: Rules | None
    corrections: Corrections


class Adapter:
    def __init__(self, base: Base, material: Material, alphabet: Alphabet, recipe: Recipe) -> None:
        self._base, self._material, self._alphabet, self._recipe = base, material, alphabet, recipe
        self._words = count_words(base, material, material.standard_lines(), alphabet, recipe)
        self.language = MixedLanguage(base, self._words, alphabet, recipe)
        self.rules = MixedRules(base, material, alphabet, recipe)

    def build(self, weights: Weights) -> Adapted:
        base, material, channel = self._base, self._material, self.rules.channel
        arrays: dict[str, folder.Array] = dict(base.arrays)
        arrays |= letter_arrays(base, self._alphabet, material)
        if not self._words.is_empty:
            arrays |= self.language.arrays(weights.text)
        arrays |= foreign_arrays(
            base,
            material,
            self._words.census.borrowed,
            channel.converted if channel and material.pairs else Counter(),
            len(self.language) * (1 - weights.text) / (weights.text or 1),
            ScriptTables(arrays["characters"]),
        )
        rules = None
        if channel or material.mapping.weights or self._alphabet != base.alphabet:
            rules = self.rules.at(weights.pairs)
            arrays |= rules.arrays
        manifest = self._manifest(rules)
        corrections = Corrections(base, manifest, arrays, self._word_rules(), material.pairs)
        corrections.enforce()
        manifest["rules"] = manifest["rules"] | {"word_rules": len(corrections.word_rules)}
        return Adapted(manifest, weights, rules, corrections)

    def files(self, adapted: Adapted) -> dict[str, bytes]:
        """Whatever has not been made anew is the base's."""
        stored, corrections = self._base.model.folder.files, adapted.corrections
        files = {x: y[:] for x, y in stored.items() if not x.endswith(folder.ARRAY_SUFFIX)}
        files |= {x + folder.ARRAY_SUFFIX: y[:] for x, y in corrections.arrays.items()}
        files |= adapted.rules.files(self._base.contents.styles) if adapted.rules else {}
        if not self._words.is_empty:
            files |= self.language.files(adapted.weights.text)
        files[folder.WORD_RULES] = word_rules_as_table(corrections.word_rules).encode()
        return files | corrections.files()

    def _word_rules(self) -> list[WordRule]:
        """The fixed ones are left out, as they are made anew from the corrected lines."""
        own = [
            WordRule(*x, kind=WordRuleKind.SHORT_FORM, probability=SHORT_FORM_PROBABILITY)
            for x in self._material.abbreviations
        ]
        replaced = {rule.typed for rule in own}
        stored = (rule for rules in self._base.contents.word_rules.values() for rule in rules)
        return [x for x in stored if x.kind not in FIXING and x.typed not in replaced] + own

    def _manifest(self, rules: Rules | None) -> folder.Manifest:
        old, recipe, channel = self._base.manifest, self._recipe, self.rules.channel
        manifest = {x: y for x, y in old.items() if x not in ("g2g_format", "files")}
        names = {"typed": recipe.typed_name, "standard": recipe.standard_name}
        manifest |= {
            "names": old["names"] | {x: name for x, name in names.items() if name != x},
            "alphabet": asdict(self._alphabet),
            "weights": old["weights"] | dict(recipe.weights),
            "search": old["search"] | dict(recipe.search),
            "language_model": self.language.summary(),
            "sources": old["sources"] + recipe.credits(),
        }
        if rules:
            summary = dict(old["rules"])
            if channel:
                summary |= {x: summary[x] + channel.summary[x] for x in PAIR_COUNTS}
                summary["made_by_mapping"] = False
            summary["units"] = sum(not rule.has_context for rule in rules.units)
            summary["rules"] = len(rules.units) + len(rules.windows)
            manifest |= {"pair_sources": rules.sources, "rules": summary}
        return manifest
