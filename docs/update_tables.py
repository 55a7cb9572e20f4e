"""Rewrites the docs' tables that come from g2g_ngram/schema.

    python docs/update_tables.py

A table stands between the lines `<!-- table: NAME -->` and `<!-- end of table -->`.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from g2g_ngram.schema.arrays import ARRAYS
from g2g_ngram.schema.parts import PARTS
from g2g_ngram.schema.settings import SETTINGS, Setting

PAGES = sorted(Path(__file__).parent.glob("*.md"))
MARKED = re.compile(r"(<!-- table: (.+?) -->\n).*?(<!-- end of table -->)", re.DOTALL)


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n"
        for row in (columns, *rows)
    )
    return head + "|---" * len(columns) + "|\n" + "".join(body)


def _number(value: float) -> str:
    return f"{value:,.10g}"


def _setting(setting: Setting) -> tuple[str, ...]:
    default = _number(setting.default)
    if setting.ambiguous is not None:
        default += f" ({_number(setting.ambiguous)})"
    is_limited = setting.limits != Setting._field_defaults["limits"]
    limits = " to ".join(map(_number, setting.limits)) if is_limited else ""
    return f"`{setting.name}`", default, limits, setting.meaning


TABLES = {
    "parts": _table(
        ("Part", "Shown as", "Depends on", "Value"),
        ((f"`{x.name}`", x.label, x.depends_on, x.meaning) for x in PARTS),
    ),
    "settings": _table(("Setting", "Default", "Range", "Meaning"), map(_setting, SETTINGS)),
    "arrays": _table(
        ("File", "Content", "Layout"),
        (
            (f"`{x.name}.bin`", x.content + " (optional)" * x.is_optional, f"`{x.layout}`")
            for x in ARRAYS
        ),
    ),
}


def updated(text: str) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]}\n{found[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(updated(page.read_text("utf-8")), "utf-8", newline="\n")
