"""The report on an adapted model."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

MOST_NAMED = 20
INDENT = " " * 12


def adaptation_lines(report: Mapping[str, Any]) -> Iterator[str]:
    """`report` is the manifest's entry `adapted`."""
    yield f"Base        {report['base']}"
    weight = f", with a weight of {100 * report['text_weight']:.2g}%" * bool(report["words"])
    yield f"Text        {report['words']:,} words{weight}"
    yield f"New words   {report['new_words']:,}"
    if letters := report["new_letters"]:
        yield f"New letters {_shown(letters)}"
    if letters := report["letters_without_rule"]:
        yield f"{INDENT}No rule says how to type {_shown(letters)}; add pairs or a mapping"
    if weight := report["pair_weight"]:
        yield f"Spellings   each of yours counts as {weight} of the base's"
    for held in report["held_out"]:
        how = ", typed by the rules" * (held["on"] == "your corpus")
        yield f"Held out    {held['words']:,} words of {held['on']}{how}"
        yield f"{INDENT}{held['base']:.1%} wrong with the base, {held['adapted']:.1%} adapted"
    if not report["held_out"]:
        yield "Held out    nothing: there were too few lines to compare on"
    if lines := report["corrections"]:
        phrases, failures = report["phrases"], report["failures"]
        yield f"Corrections {lines:,}, with fixed phrases: {phrases:,}"
        if failures:
            yield f"Not honoured: {len(failures):,}"
        for failure in failures[:MOST_NAMED]:
            yield "  {source}, line {line}: {reason}".format(**failure)
            yield from (f"    {x:<9}{failure[x]}" for x in ("typed", "standard", "output"))
        if more := failures[MOST_NAMED:]:
            yield f"  and {len(more):,} more, which `g2g info --json` lists under `adapted`"


def _shown(letters: str) -> str:
    return " ".join("◌" * bool(unicodedata.combining(x)) + x for x in letters)
