"""Profiles as data for a spreadsheet or a statistics package."""

from collections.abc import Sequence

from g2g_ngram.explain.queries.profiles import Profile
from g2g_ngram.explain.views.profile_labels import writer_name
from g2g_ngram.explain.views.serialize import TableFormat, as_json, as_table

# Scripts may read the first five by their place, so new columns go at the end.
COLUMNS = (
    *("writer", "standard", "typed", "count", "share"),
    *("context", "low", "high", "clusters", "grouped_by", "p", "p_adjusted"),
)


def export_profiles(profiles: Sequence[Profile], form: TableFormat = "tsv") -> str:
    """JSON holds everything. A table has a row for each writer's each spelling, or the corpus's.

    A row has the p of its letter's test, if its writer or context took part in that.
    """
    if form == "json":
        return as_json(list(profiles))
    tests = {
        (x.standard, *((name, None) if x.compared == "contexts" else (x.context, name))): x
        for x in profiles[0].differences
        for name in x.tested
    }
    rows = (
        (
            *(writer_name(profile), x.standard, x.typed, x.times, x.share),
            *(x.context, x.low, x.high, x.clusters, profile.grouped_by),
            *((test.p, test.p_adjusted) if test else (None, None)),
        )
        for profile in profiles[1:] or profiles
        for x in profile.shares
        if x.times
        for test in [tests.get((x.standard, x.context, profile.writer))]
    )
    first = "group" if profiles[0].compared == "groups" else COLUMNS[0]
    return as_table((first, *COLUMNS[1:]), rows, form)
