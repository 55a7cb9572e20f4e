"""What the ending of a name promises: refusing files that we do not read, and misleading names."""

from typing import NamedTuple

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import StrPath, format_suffix

WORKBOOK = "a workbook"
WORKBOOK_SUFFIXES = ("xlsx", "xlsm", "xltx", "xltm")


class Kind(NamedTuple):
    name: str
    suffixes: str
    advice: str
    """How to get something that can be read."""


# Text under such a name opens in no program, and may have replaced a real file of that kind.
BINARY_KINDS = (
    Kind(WORKBOOK, " ".join(WORKBOOK_SUFFIXES), "save the sheet as CSV"),
    Kind("a workbook of another kind", "xlsb xls ods numbers", "save it as .xlsx or CSV"),
    Kind(
        "a document",
        "docx docm doc odt rtf pages pdf epub pptx ppt odp msg",
        "save it as plain text, HTML or Markdown",
    ),
    Kind(
        "an image", "png jpg jpeg gif bmp svg webp tif tiff heic avif ico eps", "copy its text out"
    ),
    Kind(
        "sound or video",
        "mp3 wav flac ogg opus m4a mp4 mkv avi mov webm",
        "extract its subtitles as SRT, WebVTT or ASS",
    ),
    Kind("an archive", "zip 7z rar tar tgz lz4 lzma br", "unpack it, and name the files in it"),
    Kind(
        "binary data",
        "feather arrow orc avro sqlite sqlite3 db pkl pickle npy npz h5 hdf5 rds sav dta mo",
        "export its table as CSV, JSON or Parquet",
    ),
    Kind("Parquet", "parquet pq", "export its table as CSV"),
)
_EXPORT = "export its texts as CSV or JSON"
# These are text, but converting all of it would spoil their keys, commands or tags.
STRUCTURED_KINDS = (
    Kind("a translation file", "po pot xliff xlf tmx resx strings stringsdict ftl", _EXPORT),
    Kind("XML", "xml rss atom plist fods fodt kml gpx", _EXPORT),
    Kind("structured data", "yaml yml toml ini cfg conf properties json5 jsonc sql", _EXPORT),
    Kind("a calendar or an address book", "ics vcf", _EXPORT),
    Kind("e-mail", "eml mbox mht mhtml", "save its body as plain text or HTML"),
    Kind("markup", "tex bib rst adoc org mdx rmd qmd ipynb", "turn it into Markdown or HTML"),
    Kind("subtitles", "sub sbv smi sami ttml dfxp stl scc lrc", "save it as SRT, WebVTT or ASS"),
    Kind(
        "source code",
        "css scss js mjs jsx ts tsx vue svelte php py rb java kt swift c h cpp cs go rs sh",
        _EXPORT,
    ),
)


def _kind(path: StrPath, kinds: tuple[Kind, ...]) -> Kind | None:
    suffix = format_suffix(path)
    return next((kind for kind in kinds if suffix in kind.suffixes.split()), None)


def refuse_misleading_name(path: StrPath, holds: str = "text") -> None:
    """`holds` is what is about to be written at `path`."""
    if (kind := _kind(path, BINARY_KINDS)) and kind.name != holds:
        cause = f"the ending .{format_suffix(path)} promises {kind.name}, but the result is {holds}"
        raise InputError.at(path, None, f"{cause}; give it another name")


def refuse_binary(path: StrPath) -> None:
    """For a file that is about to be read as text."""
    if kind := _kind(path, BINARY_KINDS):
        raise _unread(path, kind, kind.advice)


def refuse_unread(path: StrPath) -> None:
    """For a file that is about to be read as prose, only because its name tells no format."""
    refuse_binary(path)
    if kind := _kind(path, STRUCTURED_KINDS):
        raise _unread(path, kind, f"{kind.advice}, or take it all as prose: --input-format text")


def _unread(path: StrPath, kind: Kind, advice: str) -> InputError:
    cause = f"is {kind.name} (.{format_suffix(path)}), which is not read here"
    return InputError.at(path, None, f"{cause}; {advice}")
