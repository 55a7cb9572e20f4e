"""Makes a rule of each unit, and of each longer window that enough different words show."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from g2g_ngram.learn.arrays import Floats, Ints
from g2g_ngram.learn.lm.kneser_ney import BackoffModel
from g2g_ngram.learn.lm.pack import pack_with_entries
from g2g_ngram.learn.rules.alignment import Chunks, Paths
from g2g_ngram.learn.rules.estimates import sequence_model, unit_probabilities, window_probabilities
from g2g_ngram.learn.rules.windows import SameLetters, first_pairs, slide
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.rulebook import apart_shares
from g2g_ngram.model.rules import END, START, Observed, Rule, Units
from g2g_ngram.schema.layout import FIRST_SYMBOL, MAX_CHUNK, NO_COST, RULE_STEPS, WINDOW_ZERO

EXAMPLES = 3
# A word's spellings share this power of their summed weight, so that few words do not make a rule.
WORD_WEIGHT = 0.5


class Evidence(NamedTuple):
    """What is known of each different word pair, commonest first."""

    times: Mapping[str, Floats]
    """By source."""
    word: Ints
    """A number for its standard word."""
    example: Sequence[str]

    def weights(self) -> Floats:
        own = 1 + np.log(np.maximum(np.sum(list(self.times.values()), axis=0), 1))
        weights: Floats = own * np.bincount(self.word, own)[self.word] ** (WORD_WEIGHT - 1)
        return weights


class _Estimates(NamedTuple):
    """By length: the windows that are rules, and what was found for them."""

    chosen: list[Ints]
    support: list[Ints]
    probabilities: list[Floats]
    sequence: BackoffModel


class RuleTable:
    def __init__(
        self,
        units: Sequence[Chunks],
        paths: Paths,
        evidence: Evidence,
        prior: Mapping[Chunks, float],
        alphabet: Alphabet,
        longest: int = 1,
        least_support: int = 1,
    ) -> None:
        self._least_support = least_support
        self._names = [(alphabet.decode(typed), alphabet.decode(x)) for typed, x in units]
        self._units, self._evidence, self._prior, self._longest = units, evidence, prior, longest
        # A unit competes with the windows that spell its letters one by one.
        self._levels = slide(units, paths, max(longest, MAX_CHUNK))
        self._standard = SameLetters([level.standard for level in self._levels])
        self._weights = evidence.weights()
        known = np.array([prior.get(unit, 0) for unit in units], float)
        self.probabilities = unit_probabilities(self._levels, self._standard, self._weights, known)
        self.support = self._levels[0].support(evidence.word)[FIRST_SYMBOL:]
        """These two are by unit."""

    @cached_property
    def _estimates(self) -> _Estimates:
        levels = self._levels
        support = [level.support(self._evidence.word) for level in levels]
        is_rule = [
            (words >= self._least_support * bool(size)) & (size < self._longest)
            for size, words in enumerate(support)
        ]
        found = window_probabilities(
            levels, is_rule, self._standard, self._weights, self.probabilities, self._apart()
        )
        sequence = sequence_model(levels[: self._longest], is_rule, support)
        chosen: list[Ints] = [np.flatnonzero(x) for x in is_rule[: len(sequence.levels)]]
        return _Estimates(
            chosen,
            [words[at] for words, at in zip(support, chosen, strict=False)],
            [_rounded(x[at]) for x, at in zip(found, chosen, strict=False)],
            sequence,
        )

    def __len__(self) -> int:
        return sum(map(len, self._estimates.chosen)) - FIRST_SYMBOL

    def arrays(self) -> dict[str, bytes]:
        """The windows for the kernels, charged as model/windows.py describes."""
        _, _, probabilities, sequence = self._estimates
        arrays, entries = pack_with_entries("sequence", sequence)
        costs = np.zeros(len(arrays["sequence-entries"]) // 4, "<u2")
        for size, level in enumerate(sequence.levels[1:], 1):
            charges = np.log(probabilities[size] / probabilities[size - 1][level.context])
            costs[entries[size]] = np.clip(
                np.rint(WINDOW_ZERO - RULE_STEPS * charges), 1, NO_COST - 1
            )
        return arrays | {"window-costs": costs.tobytes()}

    def unit_rules(self) -> list[Rule]:
        rules = next(self._rules_by_length())[FIRST_SYMBOL:]
        priors = (self._prior.get(unit) for unit in self._units)
        return [
            x._replace(prior=p and float(f"{p:.4g}")) for x, p in zip(rules, priors, strict=True)
        ]

    def window_rules(self) -> list[Rule]:
        return [rule for rules in islice(self._rules_by_length(), 1, None) for rule in rules]

    def _rules_by_length(self) -> Iterator[list[Rule]]:
        symbols = [("", ""), START, END, *self._names]
        chains: list[Units] = [()]
        for size, stored in enumerate(self._estimates.sequence.levels):
            steps = zip(stored.context.tolist(), stored.symbol.tolist(), strict=True)
            chains = [(*chains[context], symbols[symbol]) for context, symbol in steps]
            chosen = self._estimates.chosen[size]
            seen = [
                map(
                    Observed,
                    [name] * len(chosen),
                    *(x[size][chosen].astype(int).tolist() for x in counts),
                )
                for name, counts in self._observed
            ]
            rows = zip(
                chains,
                self._estimates.support[size].tolist(),
                self._estimates.probabilities[size].tolist(),
                _rounded(stored.probability).tolist(),
                first_pairs(self._levels[size], chosen, self._evidence.word, EXAMPLES),
                zip(*seen, strict=True),
                strict=True,
            )
            yield [
                Rule.of_window(
                    chain,
                    times=sum(source.times for source in sources),
                    probability=probability,
                    examples=tuple(self._evidence.example[pair] for pair in pairs),
                    words=words,
                    sequence=after,
                    observed=sources,
                )
                for chain, words, probability, after, pairs, sources in rows
            ]

    def _apart(self) -> Floats:
        """For each window of two units, the chance that their letters are not typed as one."""
        if len(self._levels) < 2:
            return np.ones(0)
        shares = apart_shares(zip(self._names, self.probabilities.tolist(), strict=True))
        sides = [""] * FIRST_SYMBOL + [standard for _, standard in self._names]
        pairs = zip(self._levels[1].context.tolist(), self._levels[1].symbol.tolist(), strict=True)
        return np.array([shares.get(sides[one][-1:] + sides[other][:1], 1) for one, other in pairs])

    @cached_property
    def _observed(self) -> list[tuple[str, list[list[Floats]]]]:
        """By source: each window's count, and those of its standard and its typed letters."""
        typed = SameLetters([level.typed for level in self._levels])
        observed = []
        for name, times in self._evidence.times.items():
            counts = [level.totals(times) for level in self._levels]
            observed.append((name, [counts, self._standard.totals(counts), typed.totals(counts)]))
        return observed


def _rounded(probabilities: Floats) -> Floats:
    """To the four digits that the table stores, so that the table is exactly what scores."""
    scale = 10 ** (3 - np.floor(np.log10(probabilities)))
    rounded: Floats = np.minimum(np.rint(probabilities * scale) / scale, 1)
    return rounded
