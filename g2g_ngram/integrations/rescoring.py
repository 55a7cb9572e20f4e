"""Reranks a line's best readings with another language model."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import ne
from typing import NamedTuple, Unpack, cast

from g2g_ngram.convert.columns import python_values
from g2g_ngram.convert.model import Item, Model
from g2g_ngram.convert.options import OptionKeywords, Options
from g2g_ngram.convert.result import Candidate, Reading, Result, Token
from g2g_ngram.errors import InputError
from g2g_ngram.files.text import StrPath, split_keeping_ends
from g2g_ngram.schema.parts import NEIGHBOURS

Scorer = Callable[[Sequence[str]], Sequence[float]]
"""Gives the natural log probability of each reading of one line, give or take a constant."""

RESCORE = "rescore"
"""The part that holds the weighted lead of a reading over the first choice, by the scorer."""
DEFAULT_WEIGHT = 0.2
DEFAULT_DEPTH = 10
# A reading that is this far behind is not worth a scorer's time.
MAX_LAG = 8.0
# Added for a candidate whose text has to be adjusted, so that one that fits as it is comes first.
ADJUSTMENT_LOSS = 1000.0
KENLM_SUFFIXES = (".arpa", ".bin", ".binary", ".klm", ".lm", ".gz", ".xz", ".bz2")


def load_scorer(name: StrPath) -> Scorer:
    """A file is a KenLM model. A folder or any other name is a Hugging Face model."""
    name = os.fspath(name)
    if os.path.isfile(name):  # noqa: PTH113 (it may be no path at all)
        from g2g_ngram.integrations.kenlm import KenlmScorer

        return KenlmScorer(name)
    is_path = name.endswith(KENLM_SUFFIXES) or name.startswith((".", os.sep))
    if is_path and not os.path.isdir(name):  # noqa: PTH112
        raise InputError.at(name, None, "there is no such file or folder")
    from g2g_ngram.integrations.neural import NeuralScorer

    return NeuralScorer(name)


class _Ranked(NamedTuple):
    reading: Reading  # with its new score
    picks: dict[int, Candidate]  # by the place of their token
    lag: float  # behind the first choice, by the model alone
    gain: float


class Rescorer:
    """A model's `convert`, `convert_many`, `nbest`, `analyse` and `explain`, with a second opinion.

    `depth` is the number of readings that the scorer sees, at most.
    """

    def __init__(
        self,
        model: Model,
        scorer: Scorer | StrPath,
        *,
        weight: float = DEFAULT_WEIGHT,
        depth: int = DEFAULT_DEPTH,
    ) -> None:
        if not 0 <= weight < math.inf:
            raise InputError(f"the weight of rescoring is a number from 0 up, not {weight}")
        self.model = model
        self.scorer = scorer if callable(scorer) else load_scorer(scorer)
        self.weight = weight
        self.depth = depth

    def convert(self, text: str, **options: Unpack[OptionKeywords]) -> str:
        return "".join(
            self.nbest(line, 1, **options)[0].text + line[len(line.rstrip("\r\n")) :]
            for line in split_keeping_ends(text)
        )

    def convert_many(self, texts: Iterable[Item], **options: Unpack[OptionKeywords]) -> list[Item]:
        return [
            cast(Item, self.convert(text, **options)) if isinstance(text, str) else text
            for text in python_values(texts)
        ]

    def nbest(self, line: str, k: int = 5, **options: Unpack[OptionKeywords]) -> list[Reading]:
        """The best `k` of the readings that were rescored."""
        first = self.model.explain(line, pruned=False, **options)
        return [ranked.reading for ranked in self._ranked(first, Options.of(**options))[:k]]

    def explain(
        self, line: str, *, pruned: bool = True, **options: Unpack[OptionKeywords]
    ) -> Result:
        """The trace of the new winner. Candidates of rescored readings have the part `rescore`."""
        return self._rescored(self.model.explain(line, pruned=pruned, **options), options)

    def analyse(self, line: str, **options: Unpack[OptionKeywords]) -> Result:
        result = self._rescored(self.model.explain(line, pruned=False, **options), options)
        bare = [replace(token, candidates=(), writing=()) for token in result.tokens]
        return replace(result, tokens=bare)

    def _rescored(self, first: Result, options: OptionKeywords) -> Result:
        ranked = self._ranked(first, Options.of(**options))
        tokens = [_retraced(first, place, ranked) for place in ranked[0].picks]
        return replace(first, output=ranked[0].reading.text, tokens=tokens)

    def _ranked(self, first: Result, options: Options) -> list[_Ranked]:
        readings = self.model.nbest(first.typed, self.depth, pruned=False, options=options)
        top = readings[0].score
        own = {place: _options(token)[0] for place, token in enumerate(first.tokens)}
        traced = [(Reading(first.output, top), own)] + [
            (reading, picks)
            for reading in readings
            if reading.text != first.output and top - reading.score <= MAX_LAG
            if (picks := _picks(first, reading.text, self.model.fold))
        ]
        scores = self.scorer([reading.text for reading, _ in traced]) if traced[1:] else [0.0]
        ranked = []
        for (reading, picks), score in zip(traced, scores, strict=True):
            gain = self.weight * (score - scores[0])
            rescored = replace(reading, score=reading.score + gain)
            ranked.append(_Ranked(rescored, picks, top - reading.score, gain))
        return sorted(ranked, key=lambda entry: -entry.reading.score)


def _options(token: Token) -> Sequence[Candidate]:
    return token.candidates or [
        Candidate(token.output, 0, 1, {}, "copied", (), (), token.start, token.end)
    ]


def _picks(first: Result, text: str, fold: Callable[[str], str]) -> dict[int, Candidate]:
    """The best candidates that spell a reading, by token. Empty if the trace has no such ones."""
    tokens = first.tokens
    place_after = {token.end: place + 1 for place, token in enumerate(tokens)}
    # By token and by characters of `text` spelt: the loss so far, and the step that led there.
    ways: list[dict[int, tuple[float, int, int, Candidate | None]]] = [{0: (0, 0, 0, None)}]
    ways += [{} for _ in tokens]
    done = 0
    for place, token in enumerate(tokens):
        gap, options, done = first.typed[done : token.start], _options(token), token.end
        for spelt, (loss, *_) in ways[place].items():
            for option in options:
                if (
                    option.pruned
                    or option.end not in place_after
                    or not text.startswith(gap, spelt)
                ):
                    continue
                end = spelt + len(gap + option.text)
                written, total = (
                    text[spelt + len(gap) : end],
                    loss + options[0].score - option.score,
                )
                if written != option.text:
                    if not _is_adjusted(option, written, fold):
                        continue
                    option, total = replace(option, text=written), total + ADJUSTMENT_LOSS
                reached = ways[place_after[option.end]]
                if end not in reached or total < reached[end][0]:
                    reached[end] = (total, place, spelt, option)
    place, spelt = len(tokens), len(text) - len(first.typed[done:])
    picks = {}
    while place and spelt in ways[place]:
        _, place, spelt, pick = ways[place][spelt]
        picks[place] = cast(Candidate, pick)
    return dict(reversed(picks.items()))


def _is_adjusted(option: Candidate, written: str, fold: Callable[[str], str]) -> bool:
    """Whether other words may make this of a candidate: by a second accent or a question mark."""
    if option.source == "copied":
        return "?" in option.text + written and len(written) == len(option.text)
    return fold(written) == fold(option.text) and sum(map(ne, written, option.text)) == 1


def _retraced(first: Result, place: int, ranked: Sequence[_Ranked]) -> Token:
    """A token whose candidates each score as the best rescored reading that has them.

    The other candidates keep their scores, which are below the first choice and so the winner's.
    """
    token = first.tokens[place]
    if not token.candidates:
        return token
    old, chosen = token.candidates[0], ranked[0].picks[place]

    def rescored(candidate: Candidate) -> Candidate:
        best = next((entry for entry in ranked if entry.picks.get(place) is candidate), None)
        if best is None:
            return candidate
        parts = {name: value for name, value in candidate.parts.items() if name != NEIGHBOURS}
        if abs(rest := old.score - best.lag - sum(parts.values())) > 1e-3:
            parts[NEIGHBOURS] = rest
        parts[RESCORE] = best.gain
        return replace(candidate, parts=parts, score=sum(parts.values()))

    others = (rescored(candidate) for candidate in token.candidates if candidate is not chosen)
    candidates = (rescored(chosen), *sorted(others, key=lambda candidate: -candidate.score))
    if chosen is old:
        return replace(token, candidates=candidates)
    typed, language = first.typed[token.start : chosen.end], token.language
    if "foreign" in (chosen.source, old.source):
        language = "foreign" if chosen.source == "foreign" else "typed"
    return Token(
        token.start, chosen.end, typed, chosen.text, chosen.probability, language, candidates
    )
