"""What all figures share: matplotlib's settings, fonts that have the letters, and saving."""

import io
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from g2g_ngram.errors import InputError
from g2g_ngram.extras import needs_extra
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.text import StrPath, format_suffix

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without a date, the same data gives the same file.
METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None},
    "png": {},
    "pdf": {"CreationDate": None},
}
FIGURE_FORMATS = tuple(METADATA)
DEFAULT_FONT = "DejaVu Sans"  # comes with matplotlib
REGULAR_WEIGHT = 400
DOTS_PER_INCH = 300
SETTINGS: dict[Any, Any] = {
    "font.size": 8,
    # A writer may be called $x$.
    "text.parse_math": False,
    "text.usetex": False,
    # Text stays text that can be searched and edited, and journals refuse Type 3 fonts.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "g2g",
}


def figure_format(path: StrPath) -> str:
    """Raises unless a figure can be written at `path`, so it can be asked before long work."""
    if (suffix := format_suffix(path)) not in FIGURE_FORMATS:
        raise InputError.at(path, None, "the name of a figure must end in .svg, .png or .pdf")
    with needs_extra("figures"):
        import matplotlib  # noqa: F401
    return suffix


@contextmanager
def figure_settings() -> Iterator[None]:
    with needs_extra("figures"):
        import matplotlib
    with matplotlib.rc_context(SETTINGS):
        yield


def drawable(text: str, longest: int) -> str:
    """One short line without control characters, which would make an SVG file unreadable."""
    kept = (" " if unicodedata.category(x) in ("Cc", "Cs", "Cn") else x for x in text)
    line = " ".join("".join(kept).split())
    # Names of files differ at their ends, and those of people at their starts.
    return line if len(line) <= longest else f"{line[: longest // 2]}…{line[1 - longest // 2 :]}"


def choose_fonts(figure: "Figure") -> str:
    """Adds installed fonts for letters that the usual one lacks. Returns those that none has."""
    from matplotlib.font_manager import fontManager
    from matplotlib.ft2font import FT2Font
    from matplotlib.text import Text

    texts = figure.findobj(Text)
    missing = {ord(x) for text in texts for x in text.get_text() if not x.isspace()}
    installed = {
        font.name: font.fname
        for font in sorted(fontManager.ttflist, key=lambda font: font.fname)
        # Last Resort has a box for every letter. A removed font may linger in matplotlib's list.
        if (font.style, font.weight) == ("normal", REGULAR_WEIGHT)
        and not font.name.startswith("Last Resort")
        and Path(font.fname).exists()
    }
    families = []
    for name in sorted(installed, key=lambda x: (x != DEFAULT_FONT, "Sans" not in x, x)):
        if not missing:
            break
        if found := missing & FT2Font(installed[name]).get_charmap().keys():
            families.append(name)
            missing -= found
    for text in texts:
        text.set_fontfamily([*families, "sans-serif"])
    return "".join(map(chr, sorted(missing)))


def save_figure(figure: "Figure", path: StrPath) -> str:
    """Writes SVG, PNG or PDF, as the name says. Returns any letters that no installed font has."""
    form, content = figure_format(path), io.BytesIO()
    with figure_settings(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        missing = choose_fonts(figure)
        figure.savefig(content, format=form, dpi=DOTS_PER_INCH, metadata=METADATA[form])
    with replacing_binary_file(path) as file:
        file.write(content.getvalue())
    return missing
