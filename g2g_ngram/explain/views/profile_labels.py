"""The wording and the order that a profile's report, table and figure share."""

from collections import defaultdict
from collections.abc import Sequence

from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.explain.queries.statistics import PERMUTATIONS
from g2g_ngram.explain.queries.variation import Share

WHOLE_CORPUS = "(all)"
SMALLEST_P = 1 / (PERMUTATIONS + 1)


def writer_name(profile: Profile) -> str:
    return WHOLE_CORPUS if profile.writer is None else profile.writer or "(no name)"


def by_variation(profile: Profile) -> list[str]:
    """The letters with several spellings; first those most often not in their commonest one."""
    others = {
        x: sum(forms.values()) - max(forms.values()) for x, forms in profile.spellings.items()
    }
    return sorted(filter(others.__getitem__, others), key=lambda letter: -others[letter])


def shares_by_letter(profile: Profile) -> dict[tuple[str, str], list[Share]]:
    """By standard letter and context."""
    found = defaultdict(list)
    for share in profile.shares:
        found[share.standard, share.context].append(share)
    return dict(found)


def letter_label(standard: str, context: str) -> str:
    return f"{standard} / {context}" if context else standard


def p_label(p: float) -> str:
    """Two figures, or more where two would round across the customary 0.05."""
    decimals = 4 if p < 0.01 or round(p, 3) == 0.05 else 3 if p < 0.1 else 2
    return f"{p:.{decimals}f}"


def source_note(profiles: Sequence[Profile]) -> str:
    corpus = profiles[0]
    if not corpus.reference_lines:
        return "The standard side is the model's reading."
    if corpus.reference_lines == corpus.lines:
        return "The standard side is the reference."
    return (
        f"The standard side is the reference in {corpus.reference_lines:,} of {corpus.lines:,} "
        "lines, and the model's reading in the rest."
    )
