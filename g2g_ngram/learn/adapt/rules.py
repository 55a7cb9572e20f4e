"""Mixes what the user's pairs and mapping show into the base's rules."""

import lzma
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.material import Material
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lm.kneser_ney import BackoffModel
from g2g_ngram.learn.lm.mix import Counted, Mixture
from g2g_ngram.learn.lm.pack import pack_with_entries
from g2g_ngram.learn.rules.channel import Channel, learn_channel
from g2g_ngram.learn.rules.estimates import BACKOFF_SIGHTINGS, LEAST_PROBABILITY, MAPPING_SIGHTINGS
from g2g_ngram.model import folder
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rulebook import Rulebook, apart_shares
from g2g_ngram.model.rules import END, START, Observed, Rule, Unit, Units, rules_as_table
from g2g_ngram.schema.layout import FIRST_SYMBOL, NO_COST, RULE_STEPS, WINDOW_ZERO

# However many the user's pairs are, other people's ways of typing keep the rest.
MOST_SHARE = 0.5
UNTYPED_MARK = 0.5  # the weight of leaving out a new combining mark, as people do with accents


class Rules(NamedTuple):
    units: list[Rule]
    windows: list[Rule]
    sources: list[str]
    arrays: dict[str, bytes]

    def files(self, styles: Sequence[str]) -> dict[str, bytes]:
        units, windows = (rules_as_table(x, styles, self.sources).encode() for x in self[:2])
        return {folder.RULES: units, folder.WINDOWS: lzma.compress(windows, preset=1)}


class MixedRules:
    """`weight` is always how many of the base's sightings one of the user's counts for."""

    def __init__(self, base: Base, material: Material, alphabet: Alphabet, recipe: Recipe) -> None:
        self._base, self._material, self._alphabet = base, material, alphabet
        stored = base.contents.stored_rules
        self._old = {(x.typed, x.standard): x for x in stored if not x.has_context}
        self._old_windows = {rule.chain: rule for rule in base.contents.windows}
        # Format 1 has a model over units that is apart from its rules.
        levels = base.ngrams("sequence").levels
        self._has_windows = sum(len(x.symbol) for x in levels[1:]) == len(self._old_windows)
        order = len(levels) if self._old_windows else recipe.window + 1
        longest = order - 1 if self._has_windows else 0
        self._recipe = replace(recipe, window=longest, sequence_order=0, word_rules=0)
        self._start = self._starting_probabilities()
        self._old_times: Counter[str] = Counter()
        for (_, standard), rule in self._old.items():
            self._old_times[standard] += rule.times
        self._old_times[""] = self._old_times.total()
        pairs = [*material.pairs, *material.guessed]
        self.channel = self._learned(pairs) if pairs else None

    @property
    def mapping(self) -> Mapping:
        """The rules for units before the pairs are mixed in."""
        return Mapping((), {unit: (x,) for unit, x in self._start.items()})

    def likelihoods(self, held_out: Sequence[Pair], weights: Sequence[float]) -> list[float]:
        """How well the rules for units predict the typing of other pairs, at each weight."""
        seen = [((x.typed, x.standard), x.times) for x in self._learned(held_out).rules]
        return [
            sum(times * math.log(mixed.get(unit, LEAST_PROBABILITY)) for unit, times in seen)
            for mixed in map(self._unit_probabilities, weights)
        ]

    def at(self, weight: float) -> Rules:
        probabilities = self._unit_probabilities(weight)
        # The base's units come first, and so keep their symbols.
        stored = self._base.contents.stored_rules
        new = [Rule(*unit) for unit in probabilities if unit not in self._old]
        units = [
            self._joined(x, None) if x.has_context else self._unit(x, probabilities[x[0], x[1]])
            for x in (*stored, *new)
        ]
        book = Rulebook(self._alphabet, units)
        symbols = [("", ""), START, END, *book.symbols]
        sequence = self._sequence(symbols, weight)
        arrays, entries = pack_with_entries("sequence", sequence)
        after = dict(zip(symbols, sequence.levels[0].probability.tolist(), strict=True))
        units = [
            x if x.has_context else x._replace(sequence=_rounded(after[x[0], x[1]])) for x in units
        ]
        windows: list[Rule] = []
        if self._has_windows:
            costs = np.zeros(len(arrays["sequence-entries"]) // 4, "<u2")
            windows, charges = self._windows(sequence, symbols, probabilities, weight)
            steps = np.rint(WINDOW_ZERO - RULE_STEPS * np.log(charges))
            costs[np.concatenate(entries)[len(symbols) :]] = np.clip(steps, 1, NO_COST - 1)
            arrays["window-costs"] = costs.tobytes()
        return Rules(units, windows, self._sources, arrays | book.compile())

    def _learned(self, pairs: Sequence[Pair]) -> Channel:
        material = self._material
        return learn_channel(
            pairs, self.mapping, material.abbreviations, self._alphabet, material.reader.words_in,
            self._recipe, are_real=True,
        )  # fmt: skip

    def _starting_probabilities(self) -> dict[Unit, float]:
        """The base's, with the mapping's rows beside them, and a guess for each new letter."""
        alphabet = self._alphabet
        old = {unit: rule.probability for unit, rule in self._old.items()}
        rows = {
            (alphabet.fold(typed), alphabet.fold(standard)): sum(weights) / len(weights)
            for (typed, standard), weights in self._material.mapping.weights.items()
        }
        new = alphabet.standard[len(self._base.alphabet.standard) :]
        guesses = {("", x): UNTYPED_MARK for x in new if unicodedata.combining(x)}
        guesses |= {(x, x): 1 for x in new if alphabet.same_script}
        changed = {standard for _, standard in rows}.union(new)
        whole = Mapping((), {unit: (x,) for unit, x in (old | guesses | rows).items()})
        return old | {
            unit: probability
            for unit, (probability,) in whole.probabilities(alphabet).items()
            if unit[1] in changed and not alphabet.lacks("".join(unit))
        }

    @cached_property
    def _own(self) -> dict[Unit, Rule]:
        return {(x.typed, x.standard): x for x in self.channel.rules} if self.channel else {}

    @cached_property
    def _own_windows(self) -> dict[Units, Rule]:
        return {x.chain: x for x in self.channel.table.window_rules()} if self.channel else {}

    @cached_property
    def _sources(self) -> list[str]:
        own = self.channel.sources if self.channel else []
        return list(dict.fromkeys([*self._base.contents.sources, *own]))

    def _unit_probabilities(self, weight: float) -> dict[Unit, float]:
        shares = {}
        for (_, standard), rule in self._own.items():
            seen = _standard_times(rule) if standard else sum(x.times for x in self._own.values())
            shares[standard] = _share(weight * seen, self._old_times[standard] + MAPPING_SIGHTINGS)
        # Letters with no rule of their own in the base go by the pairs and the mapping alone.
        known = {standard for _, standard in self._old}
        shares |= {x: 1 for x in shares if len(x) == 1 and x not in known}
        mixed = {unit: (1 - shares.get(unit[1], 0)) * x for unit, x in self._start.items()}
        for unit, rule in self._own.items():
            if rule.times or unit in mixed:
                mixed[unit] = mixed.get(unit, 0) + shares[unit[1]] * rule.probability
        return {unit: _rounded(max(x, LEAST_PROBABILITY)) for unit, x in mixed.items()}

    def _unit(self, old: Rule, probability: float) -> Rule:
        unit = old.typed, old.standard
        # What the user's data adds to a spelling, it adds in every style.
        gain = probability - old.probability
        styles = (x + gain if gain > 0 else x * probability / old.probability for x in old.styles)
        return self._joined(old, self._own.get(unit))._replace(
            probability=probability, styles=tuple(_rounded(min(x, 1)) for x in styles)
        )

    def _joined(self, old: Rule, own: Rule | None) -> Rule:
        """The rule with the evidence of both. Sources of one name are added up."""
        own = own or Rule("", "")
        counts: dict[str, list[int]] = {source: [0, 0, 0] for source in self._sources}
        for source, *times in (*old.observed, *own.observed):
            counts[source] = [a + b for a, b in zip(counts[source], times, strict=True)]
        examples = tuple(dict.fromkeys((*old.examples[:2], *own.examples, *old.examples)))
        return old._replace(
            times=old.times + own.times,
            words=old.words + own.words,
            examples=examples[:3],
            observed=tuple(Observed(source, *times) for source, times in counts.items()),
        )

    def _sequence(self, symbols: list[Unit], weight: float) -> BackoffModel:
        """The model over units. As in training, it counts the different words that show each."""
        model, number = self._base.ngrams("sequence"), {x: at for at, x in enumerate(symbols)}
        words = np.array([self._own[x].words if x in self._own else 0 for x in symbols])
        words[1:FIRST_SYMBOL] = sum(
            x.words for chain, x in self._own_windows.items() if chain[:-1] == (START,)
        )
        nothing = np.zeros(len(symbols), int)
        counted = [Counted(nothing, np.arange(len(symbols)), nothing, words)]
        place: dict[Units, int] = {(unit,): at for unit, at in number.items()}
        by_length = defaultdict(list)
        for chain in self._own_windows:
            by_length[len(chain)].append(chain)
        for chains in by_length.values():
            place |= {chain: at for at, chain in enumerate(chains)}
            rows = [
                (place[x[:-1]], number[x[-1]], place[x[1:]], self._own_windows[x].words)
                for x in chains
            ]
            counted.append(Counted(*np.array(rows).T))
        old = model.levels[0].probability
        unigrams = np.append(old, [np.median(old)] * len(symbols))[: len(symbols)]
        share = _share(weight * words.sum(), sum(x.words or x.times for x in self._old.values()))
        return Mixture(model, counted, unigrams).at(share)

    def _windows(
        self,
        sequence: BackoffModel,
        symbols: list[Unit],
        probabilities: dict[Unit, float],
        weight: float,
    ) -> tuple[list[Rule], list[float]]:
        """A rule for each n-gram of units, and what its last unit is charged.

        A stored window moves as the one inside it has moved, and then toward the user's own.
        """
        old_units = {unit: rule.probability for unit, rule in self._old.items()}
        old = _charges(old_units, self._old_windows.values())
        own = _charges({x: y.probability for x, y in self._own.items()}, self._own_windows.values())
        mixed = _charges(probabilities, ())
        whole, apart = dict(mixed), apart_shares(probabilities.items())
        chains: list[Units] = [(unit,) for unit in symbols]
        rules = []
        for level in sequence.levels[1:]:
            steps = zip(level.context.tolist(), level.symbol.tolist(), strict=True)
            chains = [(*chains[context], symbols[symbol]) for context, symbol in steps]
            for chain, after in zip(chains, level.probability.tolist(), strict=True):
                stored, seen = self._old_windows.get(chain), self._own_windows.get(chain)
                charge = mixed[chain[1:]]
                if stored:
                    charge *= old[chain] / old[chain[1:]]
                elif len(chain) == 2:
                    charge *= apart.get(chain[0][1][-1:] + chain[1][1][:1], 1)
                if seen:
                    known = _standard_times(stored) if stored else 0
                    share = _share(weight * _standard_times(seen), known + BACKOFF_SIGHTINGS)
                    charge += share * (own[chain] - charge)
                whole[chain] = _rounded(min(max(whole[chain[:-1]] * charge, 1e-30), 1))
                mixed[chain] = whole[chain] / whole[chain[:-1]]
                rule = self._joined(stored or Rule.of_window(chain), seen)
                rules.append(rule._replace(probability=whole[chain], sequence=_rounded(after)))
        return rules, [mixed[rule.chain] for rule in rules]


def _charges(units: dict[Unit, float], windows: Iterable[Rule]) -> dict[Units, float]:
    """For each unit and window, the probability that its last unit adds."""
    whole: dict[Units, float] = {(): 1, (START,): 1, (END,): 1}
    whole |= {(unit,): probability for unit, probability in units.items()}
    whole |= {rule.chain: rule.probability for rule in windows}
    return {chain: probability / whole[chain[:-1]] for chain, probability in whole.items()}


def _standard_times(rule: Rule) -> int:
    return sum(source.standard_times for source in rule.observed)


def _share(own: float, old: float) -> float:
    return min(own / (own + old), MOST_SHARE) if own else 0


def _rounded(probability: float) -> float:
    """To the digits that the table stores, so that the table is exactly what scores."""
    return float(f"{probability:.4g}")
