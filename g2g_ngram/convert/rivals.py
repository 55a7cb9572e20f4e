"""Finds the candidates that converting prunes, by a second and wider search of the line.

Converting drops at once whatever cannot win, so its own trace often has one candidate for a word.
The wider search only adds to that trace: the winner and its score remain those of converting.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from g2g_ngram.convert.result import Candidate, Reading
from g2g_ngram.schema.settings import SETTINGS

# Not the steps of `Model.widened`, which take long where a letter has dozens of readings.
MORE_STEPS = 20
NEAR = 15.0
WORSE_SPELLING = 4.0


def rival_search(settings: Mapping[str, float]) -> dict[str, float]:
    """The settings of the wider search, given those of converting."""
    wider = {x.name: max(x.wide, settings[x.name]) for x in SETTINGS if x.wide}
    wider["steps"] = min(wider["steps"], MORE_STEPS * settings["steps"])
    return {**settings, **wider}


def worth_showing(winner: Candidate, pruned: Iterable[Candidate]) -> Iterator[Candidate]:
    """Those that come near, and at any distance the known words that are typed this way too."""
    least_spelling = _spelling(winner) - WORSE_SPELLING
    for rival in pruned:
        if rival.score >= winner.score - NEAR or (
            rival.is_plain_word and _spelling(rival) >= least_spelling
        ):
            yield rival


def merged_readings(kept: list[Reading], wider: list[Reading], count: int) -> list[Reading]:
    """Converting's own reading first, and then the best of both searches."""
    first, texts = kept[0], {reading.text for reading in kept}
    # The searches weigh the line's style a little differently, as they see different candidates.
    shift = next((first.score - x.score for x in wider if x.text == first.text), 0)
    pruned = [replace(x, score=x.score + shift, pruned=True) for x in wider if x.text not in texts]
    return [first, *sorted(kept[1:] + pruned, key=lambda reading: -reading.score)][:count]


def _spelling(candidate: Candidate) -> float:
    return sum(step.score for step in candidate.rules)
