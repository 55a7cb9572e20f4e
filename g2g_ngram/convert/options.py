"""What a caller may ask of a conversion: one record, which every interface passes on."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from g2g_ngram.checks import wrong_type
from g2g_ngram.errors import InputError
from g2g_ngram.schema.options import (
    CAPITALS_AS_TYPED,
    CAPITALS_ON_NAMES,
    CAPITALS_ON_SENTENCES,
    KernelOptions,
)

Capitals = Literal["sentences", "names", "typed"]
Regex = str | re.Pattern[str]

CAPITALS: dict[Capitals, int] = {
    "sentences": CAPITALS_ON_SENTENCES,
    "names": CAPITALS_ON_NAMES,
    "typed": CAPITALS_AS_TYPED,
}
LINE = re.compile(r"[^\r\n]+")


class OptionKeywords(TypedDict, total=False):
    """The keywords that converting takes. Those beside `options` change that record."""

    options: "Options"
    literal: bool
    capitals: Capitals | None
    keep_punctuation: bool
    keep_abbreviations: bool
    restore_accents: bool
    protect: Regex | Iterable[Regex]


class Options(NamedTuple):
    """
    >>> Options.of(literal=True, capitals="names")[:3]
    ('names', True, True)
    """

    capitals: Capitals = "sentences"
    """Where capitals are added: at sentence starts and on names, on names alone, or nowhere."""
    keep_punctuation: bool = False
    """Leaves "?" as it is, and adds no space after an apostrophe."""
    keep_abbreviations: bool = False
    """Writes a chat abbreviation letter for letter."""
    protect: tuple[Regex, ...] = ()
    """Regular expressions. What one matches within a line is copied."""
    restore_accents: bool = False
    """Also gives standard words that were typed without accents their accents."""

    @classmethod
    def of(cls, **keywords: Unpack[OptionKeywords]) -> "Options":
        """The checked record. `literal` is both `keep_` options with `capitals="typed"`."""
        if unknown := keywords.keys() - OptionKeywords.__annotations__.keys():
            known = ", ".join(OptionKeywords.__annotations__)
            raise TypeError(f"there is no option {min(unknown)!r}; there are {known}")
        base = keywords.get("options", DEFAULT)
        if not isinstance(base, Options):
            raise wrong_type("options", "an Options record", base)
        literal = bool(keywords.get("literal"))
        protect = (*_each(base.protect), *_each(keywords.get("protect") or ()))
        options = cls(
            keywords.get("capitals") or ("typed" if literal else base.capitals),
            literal or bool(keywords.get("keep_punctuation", base.keep_punctuation)),
            literal or bool(keywords.get("keep_abbreviations", base.keep_abbreviations)),
            tuple(map(_compiled, protect)),
            bool(keywords.get("restore_accents", base.restore_accents)),
        )
        if options.capitals not in list(CAPITALS):
            raise InputError(f"capitals is one of {', '.join(CAPITALS)}, not {options.capitals!r}")
        return options

    def protected_spans(self, text: str) -> list[int]:
        """The start and end of each match, in order. Matches that overlap become one."""
        spans, patterns = [], list(map(_compiled, self.protect))
        for line in LINE.finditer(text):
            for pattern in patterns:
                for match in pattern.finditer(line[0]):
                    if inner := match[0].strip():
                        start = line.start() + match.start() + match[0].index(inner)
                        spans.append((start, start + len(inner)))
        offsets: list[int] = []
        for start, end in sorted(spans):
            if offsets and start < offsets[-1]:
                offsets[-1] = max(offsets[-1], end)
            else:
                offsets += start, end
        return offsets


DEFAULT = Options()


def for_kernel(keywords: OptionKeywords) -> KernelOptions:
    """Remembered where that is possible, as it would take longer than a short message does."""
    try:
        return _remembered(*keywords.items())
    except TypeError:
        return _remembered.__wrapped__(*keywords.items())


@lru_cache(maxsize=64)
def _remembered(*keywords: tuple[str, object]) -> KernelOptions:
    options = Options.of(**dict(keywords))  # type: ignore[arg-type]
    protect = options.protected_spans if options.protect else None
    return KernelOptions(
        CAPITALS[options.capitals],
        options.keep_punctuation,
        options.keep_abbreviations,
        options.restore_accents,
        protect,
    )


def _each(patterns: object) -> Iterable[object]:
    if isinstance(patterns, Iterable) and not isinstance(patterns, str | bytes):
        return patterns
    return [patterns]


def _compiled(pattern: Any) -> re.Pattern[str]:
    if not isinstance(getattr(pattern, "pattern", pattern), str):
        raise wrong_type("protect", "a regular expression as a str, or a list of them", pattern)
    try:
        return pattern if hasattr(pattern, "finditer") else re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"protect: {pattern!r} is no regular expression ({error})") from None
