"""Moving through JSON that arrives in blocks of whole lines, and checking its grammar.

No token spans lines, so none is cut by the end of a block.
"""

import json
import re
from collections.abc import Callable, Iterable

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import count_line_ends

SPACE = r"[ \t\r\n]*+"
STRING = r'"[^"\\\0-\x1f]*+(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\0-\x1f]*+)*+"'
# Python writes the last three, though the standard lacks them.
SCALAR = (
    rf"{STRING}|-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]++)?+"
    r"|true|false|null|NaN|-?Infinity"
)
_FLAT = rf"\{{(?:{SPACE}{STRING}{SPACE}:{SPACE}(?:{SCALAR}){SPACE}(?:,(?!{SPACE}\}})|(?=\}})))*+\}}"
# A scalar, an object of scalars, or a list of such objects.
SHALLOW_VALUE = rf"{SCALAR}|{_FLAT}|\[(?:{SPACE}{_FLAT}{SPACE}(?:,(?!{SPACE}\])|(?=\])))*+\]"
KEY = re.compile(rf"{SPACE}({STRING}){SPACE}:")
BLANK = re.compile(SPACE)
UNFINISHED = re.compile(rf"{SPACE}(?:{STRING}{SPACE})?\Z")
# Numbers are only passed over, so their size must not matter.
_decode = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


class Scanner:
    def __init__(self, blocks: Iterable[str], name: str, release: Callable[[], None]) -> None:
        """`release` is called before the text up to `at` is dropped."""
        self.text = ""
        self.at = 0
        self._blocks, self._name, self._release = iter(blocks), name, release
        self._first_line = 1

    def take(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        """Moves past `pattern`, which holds one token, or a key and its colon."""
        while not (found := pattern.match(self.text, self.at)):
            if not (UNFINISHED.match(self.text, self.at) and self._read_on()):
                self._pass_blank()
                raise self._invalid(f"expecting {expected}", self.at)
        self.at = found.end()
        return found

    def take_if(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past `pattern` if the text that has arrived matches it."""
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def has_more(self) -> bool:
        """Moves to the next token, if there is one."""
        while self._pass_blank() == len(self.text):
            if not self._read_on():
                return False
        return True

    def take_value(self) -> tuple[object, int]:
        """Moves past a value of any size, and gives it with its start."""
        self.has_more()
        while True:
            start = self.at
            try:
                value, self.at = _decode(self.text, start)
                return value, start
            except json.JSONDecodeError as error:
                # Twice as much each time, so that a long value is not decoded once for each block.
                if error.pos < len(self.text) or not self._read_on(len(self.text) - start):
                    raise self._invalid(error.msg, error.pos - start + self.at) from None

    def skip_held_value(self) -> bool:
        """Moves past the value that starts here, if it is sound and all of it has arrived."""
        try:
            self.at = _decode(self.text, self.at)[1]
        except json.JSONDecodeError:
            return False
        return True

    def error(self, cause: str, at: int | None = None) -> InputError:
        line = self._first_line + count_line_ends(self.text[: self.at if at is None else at])
        return InputError.at(self._name, line, cause)

    def _invalid(self, cause: str, at: int) -> InputError:
        if at == len(self.text):
            return self.error("is not valid JSON, as it ends too soon; is it cut short?", at)
        cause = cause.removesuffix(" at").removesuffix(" starting")
        where = self.text[at : at + 20].splitlines()[0]
        return self.error(f"is not valid JSON ({cause.lower()}, at {where!r}); mend it there", at)

    def _pass_blank(self) -> int:
        self.take_if(BLANK)
        return self.at

    def _read_on(self, least: int = 0) -> bool:
        self._release()
        self._first_line += count_line_ends(self.text[: self.at])
        blocks = [self.text[self.at :]]
        for block in self._blocks:
            blocks.append(block)
            if (least := least - len(block)) <= 0:
                break
        self.text, self.at = "".join(blocks), 0
        return len(blocks) > 1
