"""Profiles as data for a spreadsheet or a statistics package."""

from collections.abc import Sequence

from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.explain.views.profiles import writer_name
from g2g_ngram.explain.views.serialize import TableFormat, as_json, as_table


def export_profiles(profiles: Sequence[Profile], form: TableFormat = "tsv") -> str:
    """JSON holds everything. A table has a row for each writer's each spelling, or the corpus's."""
    if form == "json":
        return as_json(list(profiles))
    rows = [
        (writer_name(profile), standard, typed, count, count / sum(forms.values()))
        for profile in profiles[1:] or profiles
        for standard, forms in profile.spellings.items()
        for typed, count in forms.items()
    ]
    return as_table(("writer", "standard", "typed", "count", "share"), rows, form)
