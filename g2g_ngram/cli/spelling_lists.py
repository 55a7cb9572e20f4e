"""The forms in which `g2g synthesize --top` writes its lists of spellings."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from g2g_ngram.files.text import split_lines

if TYPE_CHECKING:
    from g2g_ngram.convert.result import Spelling
    from g2g_ngram.convert.spellings import Speller

ListFormat = Literal["text", "pairs", "jsonl", "synonyms"]

REMEMBERED = 50_000
SYNONYM_SYNTAX = re.compile(r"[\\,=#]")


class SpellingLists:
    def __init__(
        self, speller: "Speller", k: int, least: float, each_word: bool, separator: str | None
    ) -> None:
        """Past the first, only the spellings with a probability of at least `least` are kept."""
        self._k, self._least = k, least
        self._speller, self._each_word = speller, each_word
        self._separator = separator or (" " if each_word else None)
        self._spellings = lru_cache(REMEMBERED)(self._find_spellings)
        self._written: set[str] = set()

    def block(self, form: ListFormat, block: str) -> str:
        return "".join(
            [row + "\n" for line in split_lines(block) for row in self._rows(form, line)]
        )

    def cells(self, texts: list[str]) -> list[str]:
        return [self._joined(text, "|") if isinstance(text, str) else text for text in texts]

    def _find_spellings(self, text: str) -> "list[Spelling]":
        found = self._speller.spellings(text, self._k)
        return found[:1] + [x for x in found[1:] if x.probability >= self._least]

    def _joined(self, text: str, separator: str) -> str:
        parts = self._speller.words(text) if self._each_word else [_one_line(text)]
        typed = dict.fromkeys([x.text for part in parts for x in self._spellings(part)])
        return (self._separator or separator).join(typed)

    def _rows(self, form: ListFormat, line: str) -> Iterator[str]:
        if form == "text":
            yield self._joined(line, "\t")
        elif form == "synonyms":
            for word in self._new_words(line.lower()):
                same = dict.fromkeys([word, *(x.text for x in self._spellings(word))])
                yield ", ".join([SYNONYM_SYNTAX.sub(r"\\\g<0>", x) for x in same])
        else:
            for text in self._new_words(line) if self._each_word else [_one_line(line)]:
                if form == "pairs":
                    yield from (f"{x.text}\t{text}" for x in self._spellings(text))
                else:
                    listed = [x._asdict() for x in self._spellings(text)]
                    yield json.dumps({"standard": text, "spellings": listed}, ensure_ascii=False)

    def _new_words(self, line: str) -> list[str]:
        words = [x for x in dict.fromkeys(self._speller.words(line)) if x not in self._written]
        self._written.update(words)
        return words


def _one_line(text: str) -> str:
    """A TAB or a line break inside a spelling would pass for the start of the next one."""
    return " ".join(text.split())
