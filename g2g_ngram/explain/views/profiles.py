"""Profiles as a report with charts."""

from collections.abc import Sequence

from g2g_ngram.display.blocks import Block, Cell, Row, Section, Table, count_cell, share_cell
from g2g_ngram.display.report import Report
from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.explain.queries.statistics import LEAST_CLUSTERS, MOST_GROUPS, PERMUTATIONS
from g2g_ngram.explain.queries.variation import Difference, Share
from g2g_ngram.explain.views.profile_labels import (
    SMALLEST_P,
    by_variation,
    letter_label,
    p_label,
    shares_by_letter,
    source_note,
    writer_name,
)
from g2g_ngram.labels import side_label

COMPARED_LETTERS = 8
# Up to this many writers, files or groups have their intervals side by side.
SIDE_BY_SIDE = 4
SIGNIFICANT_BELOW = 0.05


def profile_report(profiles: Sequence[Profile]) -> Report:
    corpus, *writers = profiles
    blocks: list[Block] = [_summary(profiles), _evidence(profiles)]
    if corpus.styles:
        styles = sorted(corpus.styles.items(), key=lambda style: -style[1])
        rows = [(name, share_cell(share, bar=True)) for name, share in styles]
        blocks.append(Section("Style mix", [Table(("style", "share"), rows)]))
    if writers and by_variation(corpus):
        note = "the commonest spelling of the letters that vary most"
        title = f"{_member(corpus).title()}s compared"
        blocks.append(Section(title, [_comparison(corpus, writers)], note))
    if corpus.differences:
        blocks.append(Section(f"Do the {corpus.compared} differ?", _differences(profiles)))
    if 1 < len(writers) <= SIDE_BY_SIDE and any(x.p for x in corpus.differences):
        note = f"with 95% intervals, grouped by {writers[0].grouped_by}"
        blocks.append(Section("Shares compared", [_side_by_side(corpus, writers)], note))
    blocks.append(_spellings("Spellings", corpus))
    blocks += [
        _spellings(f"Spellings of {writer_name(x)}", x)._replace(is_folded=True) for x in writers
    ]
    return Report("Spelling profile", blocks)


def _member(corpus: Profile) -> str:
    return {"files": "file", "groups": "group"}.get(corpus.compared or "", "writer")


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
    columns = (_member(profiles[0]), "lines", "words", *shares, "main style")
    width = len(columns) - (0 < profiles[0].reference_lines == profiles[0].lines)
    return Table(columns[:width], [row[:width] for row in rows])


def _evidence(profiles: Sequence[Profile]) -> str:
    corpus = profiles[0]
    notes = [source_note(profiles)]
    if corpus.unaligned_words:
        typed = round(corpus.words * corpus.languages["typed"])
        notes.append(
            f"No rules spell {corpus.unaligned_words:,} of the {typed:,} romanized words "
            "(abbreviations, typos, spellings new to the model), and those add no spellings."
        )
    if corpus.contexts:
        notes.append(f"Only spellings in {' or '.join(corpus.contexts)} are counted.")
    return " ".join(notes)


def _commonest(amounts: dict[str, float] | dict[str, int]) -> Cell:
    if not amounts:
        return Cell("")
    name = max(amounts, key=amounts.__getitem__)
    return Cell(f"{side_label(name)} {amounts[name] / sum(amounts.values()):.0%}")


def _comparison(corpus: Profile, writers: Sequence[Profile]) -> Table:
    letters = by_variation(corpus)[:COMPARED_LETTERS]
    rows: list[Row] = [
        (writer_name(writer), *(_commonest(writer.spellings.get(x, {})) for x in letters))
        for writer in writers
    ]
    return Table((_member(corpus), *letters), rows)


def _tested(corpus: Profile) -> list[Difference]:
    place = {letter: at for at, letter in enumerate(by_variation(corpus))}
    tested = [x for x in corpus.differences if x.p is not None]
    return sorted(tested, key=lambda x: (x.p, place[x.standard]))


def _differences(profiles: Sequence[Profile]) -> list[Block]:
    corpus, tested = profiles[0], _tested(profiles[0])
    compared, cluster = corpus.differences[0].compared, corpus.differences[0].grouped_by
    blocks: list[Block] = []
    if tested:
        rows: list[Row] = [
            (
                Cell(letter_label(x.standard, x.context), strong=True),
                *(count_cell(len(x.tested)), count_cell(x.clusters)),
                *(Cell(p_label(p or 0), is_number=True) for p in (x.p, x.p_adjusted)),
                "yes" if (x.p_adjusted or 0) < SIGNIFICANT_BELOW else "not shown",
            )
            for x in tested
        ]
        blocks.append(
            Table(("standard", compared, f"{cluster}s", "p", "adjusted p", "differ"), rows)
        )
        blocks.append(_method(profiles, tested))
    reasons = {
        "too few clusters": f"Too few {cluster}s to test (two {compared} need "
        f"{LEAST_CLUSTERS} each that have the letter)",
        "too little variation": "Too little variation to test",
    }
    for reason, wording in reasons.items():
        if found := [letter_label(*x[:2]) for x in corpus.differences if x.untested == reason]:
            blocks.append(f"{wording}: {', '.join(found)}.")
    return blocks


def _method(profiles: Sequence[Profile], tested: Sequence[Difference]) -> str:
    compared, cluster = tested[0].compared, tested[0].grouped_by
    notes = [f"Permutation tests, grouped by {cluster}."]
    if len(tested) > 1:
        notes.append(f"The adjusted p allows for all {len(tested)} tests (Holm).")
    if tested[0].p == SMALLEST_P:
        notes.append(f"{SMALLEST_P} is the least p that {PERMUTATIONS:,} permutations can give.")
    everyone = len(profiles[0].contexts) if compared == "contexts" else len(profiles) - 1
    if any(len(x.tested) < everyone for x in tested):
        limit = f", up to the {MOST_GROUPS} with most" * (everyone > MOST_GROUPS)
        notes.append(
            f"A test takes only {compared} with the letter in {LEAST_CLUSTERS} {cluster}s{limit}."
        )
    if cluster == "message" and compared != "writers":
        notes.append(
            "No writers are named, so messages count as independent. If people wrote several "
            "each, p is too small for a claim about people; name them with --writer."
        )
    return " ".join(notes)


def _side_by_side(corpus: Profile, writers: Sequence[Profile]) -> Table:
    theirs = [{x[:3]: x for x in writer.shares} for writer in writers]
    overall = shares_by_letter(corpus)
    rows: list[Row] = [
        (
            Cell("" if place else letter_label(*test[:2]), strong=True),
            side_label(share.typed),
            *(_share_with_interval(own.get(share[:3])) for own in theirs),
        )
        for test in _tested(corpus)[:COMPARED_LETTERS]
        for place, share in enumerate(x for x in overall[test[:2]] if x.times)
    ]
    return Table(("standard", "typed", *map(writer_name, writers)), rows)


def _share_with_interval(share: Share | None) -> Cell:
    text = f"{share_cell(share.share).text} ({_interval(share)})" if share else ""
    return Cell(text, is_number=True)


def _interval(share: Share) -> str:
    if share.low is None or share.high is None:
        return "too few"
    return f"{100 * share.low:.1f}–{share.high:.1%}"


def _spellings(title: str, profile: Profile) -> Section:
    found = shares_by_letter(profile)
    # With one spelling there is still an interval to show, if that letter is all there is.
    letters = by_variation(profile) or list(profile.spellings) * (len(profile.spellings) == 1)
    shown = [
        (place, share)
        for standard in letters
        for context in profile.contexts or [""]
        for place, share in enumerate(found.get((standard, context), ()))
        if share.times
    ]
    rows: list[Row] = [
        (
            Cell("" if place else letter_label(*share[:2]), strong=True),
            side_label(share.typed),
            count_cell(share.times),
            Cell("", is_number=True) if place else count_cell(share.clusters),
            Cell(_interval(share), is_number=True),
            share_cell(share.share, bar=True),
        )
        for place, share in shown
    ]
    clusters = f"{profile.grouped_by}s"
    columns = ("standard", "typed", "count", clusters, "95% interval", "share")
    blocks: list[Block] = [Table(columns, rows)] if rows else []
    if any(share.low is None for _, share in shown):
        blocks.append(f"Too few: an interval needs {LEAST_CLUSTERS} {clusters} with the letter.")
    steady = [
        f"{standard} {side_label(typed)}"
        for standard, forms in profile.spellings.items()
        for typed in forms
        if standard not in letters
    ]
    if steady:
        blocks.append(f"Always the same: {', '.join(steady)}.")
    if not blocks:
        has_words = profile.languages["typed"]
        blocks.append("No spellings were found." if has_words else "There are no romanized words.")
    return Section(title, blocks, f"intervals grouped by {profile.grouped_by}" * bool(rows))
