"""Refusing a suffix that promises a kind of file which the result is not."""

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import StrPath, format_suffix

# Text under such a name opens in no program, and may have replaced a real file of that kind.
SUFFIXES = {
    "a workbook": "xlsx xlsm xlsb xls ods numbers",
    "a document": "docx doc odt rtf pages pdf epub pptx ppt odp",
    "an image": "png jpg jpeg gif bmp svg webp tif tiff heic avif ico eps",
    "sound or video": "mp3 wav flac ogg m4a mp4 mkv avi mov webm",
    "an archive": "zip 7z rar tar tgz lz4 lzma br",
    "binary data": "feather arrow orc avro sqlite sqlite3 pkl pickle npy npz h5 hdf5 rds sav dta",
    "Parquet": "parquet pq",
}


def promised_kind(path: StrPath) -> str | None:
    suffix = format_suffix(path)
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes.split()), None)


def refuse_misleading_name(path: StrPath, holds: str = "text") -> None:
    """`holds` is what is about to be written at `path`."""
    if (kind := promised_kind(path)) not in (None, holds):
        cause = f"the ending .{format_suffix(path)} promises {kind}, but the result is {holds}"
        raise InputError.at(path, None, f"{cause}; give it another name")
