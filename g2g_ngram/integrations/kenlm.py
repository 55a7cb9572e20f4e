"""Scoring readings with a KenLM model, in ARPA or binary form. Extra: `[kenlm]`."""

import math
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.text import StrPath

with needs_extra("kenlm"):
    import kenlm


class KenlmScorer:
    """Text is put as the model knows it: with or without capitals and punctuation."""

    def __init__(self, path: StrPath) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self.model = kenlm.Model(os.fspath(path), config)
        except (OSError, UnicodeError) as error:
            # KenLM's reason comes after the name of the C++ function that found it.
            reason = re.search(r" threw .*?\. (.{1,200})", " ".join(str(error).split()))
            cause = "is not a whole KenLM model, in ARPA or binary form"
            cause += f" ({reason[1].removesuffix(')')})" if reason else ""
            raise InputError.at(path, None, cause) from None

    def __call__(self, texts: Sequence[str]) -> list[float]:
        return [math.log(10) * self.model.score(" ".join(self._words(text))) for text in texts]

    def _words(self, text: str) -> Iterator[str]:
        for chunk in text.split():
            if known := self._known(chunk):
                yield known
                continue
            for is_mark, characters in groupby(chunk, _is_mark):
                if is_mark:
                    yield from filter(self._known, characters)
                else:
                    word = "".join(characters)
                    yield self._known(word) or word

    def _known(self, word: str) -> str | None:
        return next((form for form in (word, word.lower()) if form in self.model), None)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PSC" and character not in "'’\u200c\u200d"
