"""Turns what the kernel recorded of a search into a Result."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from g2g_ngram.convert.result import Candidate, Ngram, Result, Step, Token
from g2g_ngram.convert.rivals import worth_showing
from g2g_ngram.convert.steps import StepNamer
from g2g_ngram.core.engine import Engine, Segment
from g2g_ngram.model.tables import weights_of
from g2g_ngram.schema.options import KernelOptions
from g2g_ngram.schema.parts import NEIGHBOURS, PART_NAMES
from g2g_ngram.schema.trace import Language, Reason, Source, TracedCandidate, Writing

if TYPE_CHECKING:
    from g2g_ngram.convert.contents import Contents

LANGUAGES, SOURCES = ([x.public for x in named] for named in (Language, Source))
STYLE = PART_NAMES.index("style")


def trace_line(
    engine: Engine,
    line: str,
    options: KernelOptions,
    styles: list[str],
    tracer: "Tracer | None" = None,
    wider: Engine | None = None,
) -> Result:
    """The line's tokens; with a `tracer`, their candidates, and those that only `wider` finds."""
    result = Result(line, "", [])
    segments = wider.segments(line, options, lambda x: x.tokens(True)) if wider else []
    more = {token.start: token.candidates for tokens in segments for token in tokens}

    def read(segment: Segment) -> str:
        if not result.tokens:
            result.styles = dict(zip(styles, segment.styles(), strict=False))
        for traced in segment.tokens(tracer is not None):
            start, end, language = traced.start, traced.end, LANGUAGES[traced.language]
            token = Token(start, end, line[start:end], traced.output, traced.confidence, language)
            if tracer:
                token.candidates = tracer.candidates(line, traced.output, traced.candidates)
                if start in more:
                    token.candidates = tracer.with_pruned(
                        line, token.candidates, traced.candidates, more[start]
                    )
                if traced.writing:
                    token.writing = tuple(x.public for x in Writing if traced.writing >> x & 1)
            result.tokens.append(token)
        return segment.output

    result.output = "".join(engine.segments(line, options, read))
    return result


def _identity(traced: TracedCandidate) -> tuple[object, ...]:
    return traced.text, traced.end, traced.source


@cache
def _reasons() -> dict[int, str]:
    from g2g_ngram.spans.compiler import read_reasons

    own: dict[int, str] = {reason: reason.public for reason in Reason}
    return own | dict(enumerate(read_reasons(), Reason.FIRST_PATTERN))


class Tracer:
    """Puts names to the numbers in the kernel's record of a token's candidates."""

    def __init__(self, contents: "Contents") -> None:
        self.contents = contents
        self._namer = StepNamer(contents)
        self.weights = weights_of(contents.folder.manifest)

    def candidates(
        self, line: str, output: str, offered: Sequence[TracedCandidate]
    ) -> tuple[Candidate, ...]:
        """The winner, which is `offered[0]`, and then the best reading with each other text."""
        winner = offered[0]
        own_score = sum(self._parts(winner).values())
        found = {(output, winner.end): self._candidate(line, winner._replace(text=output), None)}
        for traced in sorted(offered[1:], key=lambda traced: -traced.line_score):
            if (traced.text, traced.end) not in found:
                score = own_score - max(winner.line_score - traced.line_score, 0)
                found[traced.text, traced.end] = self._candidate(line, traced, score)
        shares = dict.fromkeys(found, 0.0)
        for traced in offered:
            text = output if traced is winner else traced.text
            shares[text, traced.end] += traced.probability
        for key, candidate in found.items():
            candidate.probability = min(shares[key], 1)
        return tuple(found.values())

    def with_pruned(
        self,
        line: str,
        kept: tuple[Candidate, ...],
        offered: Sequence[TracedCandidate],
        wider: Sequence[TracedCandidate],
    ) -> tuple[Candidate, ...]:
        """`kept`, which was made from `offered`, and the rivals that only a wider search has."""
        winner, chosen = kept[0], offered[0]
        # A rival is measured against the winner as the wider search saw it. That search has other
        # candidates to judge the line's style by, and the difference is no merit of the rival's.
        alike = (x for x in wider if _identity(x) == _identity(chosen))
        level = max(alike, key=lambda traced: traced.line_score, default=chosen)
        style_shift = chosen.values[STYLE] - level.values[STYLE]
        seen = {(winner.text, winner.end), *((x.text, x.end) for x in offered)}
        pruned = []
        for traced in sorted(wider, key=lambda traced: -traced.line_score):
            if (traced.text, traced.end) not in seen:
                seen.add((traced.text, traced.end))
                values = list(traced.values)
                values[STYLE] += style_shift
                score = winner.score + traced.line_score - level.line_score
                rival = self._candidate(line, traced._replace(values=values), score)
                rival.pruned = True
                pruned.append(rival)
        rivals = [*kept[1:], *worth_showing(winner, pruned)]
        return winner, *sorted(rivals, key=lambda rival: -rival.score)

    def _parts(self, traced: TracedCandidate) -> dict[str, float]:
        terms = zip(PART_NAMES, self.weights, traced.values, strict=True)
        return {name: weight * value for name, weight, value in terms if value and weight}

    def _candidate(self, line: str, traced: TracedCandidate, score: float | None) -> Candidate:
        parts = self._parts(traced)
        if score is not None and abs(rest := score - sum(parts.values())) > 1e-9:
            parts[NEIGHBOURS] = rest
        typed = line[traced.start : traced.end]
        steps, origin = self._explained(typed, traced)
        return Candidate(
            traced.text,
            sum(parts.values()),
            0,
            parts,
            SOURCES[traced.source],
            steps,
            tuple(self._ngrams(traced)),
            traced.start,
            traced.end,
            origin,
            _reasons()[traced.reason] if traced.reason else "",
        )

    def _explained(self, typed: str, traced: TracedCandidate) -> tuple[tuple[Step, ...], str]:
        """A candidate's steps, and the line of the user's list that it came from, if any."""
        contents, source = self.contents, traced.source
        fold = contents.alphabet.fold
        if source in (Source.FROM_LISTED_RULE, Source.KEPT_LISTED):
            listed = contents.listed_rule(typed)
            origin = listed.origin if listed else ""
            return (Step(typed, traced.text, "rule", 1, "^", "$", origin=origin),), origin
        if source == Source.FROM_WORD_RULE:
            text = fold(traced.text)
            rules = contents.word_rules.get(fold(typed), [])
            return tuple(
                Step(typed, rule.standard, "rule", rule.probability, "^", "$", rule.times)
                for rule in rules
                if text in (fold(rule.standard), fold(rule.literal))
            )[:1], ""
        origin = ""
        if source == Source.FROM_LISTED:
            key = contents.alphabet.decode(traced.letters).split(" ")[0]
            origins = contents.listed_origins
            origin = origins.get(traced.text.lower()) or origins.get(key, "")
        return tuple(self._namer.steps(fold(typed), traced)), origin

    def _ngrams(self, traced: TracedCandidate) -> Iterator[Ngram]:
        vocabulary = self.contents.vocabulary
        longest = self.contents.folder.manifest["language_model"]["order"]
        history = list(traced.history)
        for word, order in traced.words:
            history.append(word)
            if order:
                words = (vocabulary[x if x < len(vocabulary) else 0] for x in history[-order:])
                yield Ngram(tuple(words), min(longest, len(history)) - order)
