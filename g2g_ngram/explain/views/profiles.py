"""Profiles as a report with charts."""

from collections.abc import Sequence

from g2g_ngram.display.blocks import Block, Cell, Row, Section, Table, count_cell, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.labels import side_label

WHOLE_CORPUS = "(all)"
COMPARED_LETTERS = 8


def profile_report(profiles: Sequence[Profile]) -> Report:
    corpus, *writers = profiles
    blocks: list[Block] = [_summary(profiles)]
    if corpus.styles:
        styles = sorted(corpus.styles.items(), key=lambda style: -style[1])
        rows = [(name, share_cell(share, bar=True)) for name, share in styles]
        blocks.append(Section("Style mix", [Table(("style", "share"), rows)]))
    if writers:
        note = "the commonest spelling of the letters that vary most"
        blocks.append(Section("Writers compared", [_comparison(corpus, writers)], note))
    blocks.append(Section("Spellings", _spellings(corpus)))
    blocks += [
        Section(f"Spellings of {writer_name(x)}", _spellings(x), is_folded=True) for x in writers
    ]
    return Report("Spelling profile", blocks)


def writer_name(profile: Profile) -> str:
    return WHOLE_CORPUS if profile.writer is None else profile.writer or "(no name)"


def _summary(profiles: Sequence[Profile]) -> Table:
    rows: list[Row] = [
        (
            *(writer_name(profile), count_cell(profile.lines), count_cell(profile.words)),
            *map(share_cell, profile.languages.values()),
            share_cell(profile.consistency),
            _commonest(profile.styles),
        )
        for profile in profiles
    ]
    shares = ("romanized", "standard", "foreign", "consistency")
    return Table(("writer", "lines", "words", *shares, "main style"), rows)


def _commonest(amounts: dict[str, float] | dict[str, int]) -> Cell:
    if not amounts:
        return Cell("")
    name = max(amounts, key=amounts.__getitem__)
    return Cell(f"{side_label(name)} {amounts[name] / sum(amounts.values()):.0%}")


def _by_variation(profile: Profile) -> list[str]:
    """The letters with several spellings; first those most often not in their commonest one."""
    others = {
        x: sum(forms.values()) - max(forms.values()) for x, forms in profile.spellings.items()
    }
    return sorted(filter(others.__getitem__, others), key=lambda letter: -others[letter])


def _comparison(corpus: Profile, writers: Sequence[Profile]) -> Table:
    letters = _by_variation(corpus)[:COMPARED_LETTERS]
    rows: list[Row] = [
        (writer_name(writer), *(_commonest(writer.spellings.get(x, {})) for x in letters))
        for writer in writers
    ]
    return Table(("writer", *letters), rows)


def _spellings(profile: Profile) -> list[Block]:
    rows = [
        (
            Cell("" if place else standard, strong=True),
            side_label(typed),
            count_cell(count),
            share_cell(count / sum(profile.spellings[standard].values()), bar=True),
        )
        for standard in _by_variation(profile)
        for place, (typed, count) in enumerate(profile.spellings[standard].items())
    ]
    blocks: list[Block] = [Table(("standard", "typed", "count", "share"), rows)] if rows else []
    steady = [
        f"{standard} {side_label(typed)}"
        for standard, forms in profile.spellings.items()
        for typed in forms
        if len(forms) == 1
    ]
    if steady:
        blocks.append(f"Always the same: {', '.join(steady)}.")
    return blocks or ["There are no romanized words."]
