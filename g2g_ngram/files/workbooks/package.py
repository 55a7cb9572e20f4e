"""The parts of a workbook's archive, and how they refer to each other."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from html import escape
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import StrPath
from g2g_ngram.files.workbooks.markup import all_attributes, element

MOST_XML = 500_000_000  # bytes, unpacked
# The container of .xls files, and of any workbook with a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
SAVE_AGAIN = "open it in a spreadsheet program, and save it as .xlsx"
COMMENT_OR_CDATA = re.compile(r"<!--.*?-->|<!\[CDATA\[(.*?)\]\]>", re.DOTALL)


class Sheet(NamedTuple):
    name: str
    part: str
    is_visible: bool


class Workbook:
    def __init__(self, path: StrPath, archive: zipfile.ZipFile) -> None:
        self.path, self.archive = path, archive
        self._stored_names = {name.lower(): name for name in archive.namelist()}
        sizes = (x.file_size for x in archive.infolist() if x.filename.endswith((".xml", ".rels")))
        if (size := sum(sizes)) > MOST_XML:
            cause = (
                f"unpacks to {size / 1e6:,.0f} MB of XML, and {MOST_XML / 1e6:.0f} MB is the limit"
            )
            raise InputError.at(path, None, f"{cause}; save the sheet as CSV, of any size")
        mains = list(self.related("", "officeDocument").values())
        if not mains or not element("sheets").search(xml := self.read(mains[0])):
            raise InputError.at(path, None, f"is not an Excel workbook; {SAVE_AGAIN}")
        self.main_part = mains[0]
        parts = self.related(self.main_part, "worksheet")
        self.sheets = [
            Sheet(x["name"], parts[x["id"]], x.get("state", "visible") == "visible")
            for x in all_attributes("sheet", xml)
            if x["id"] in parts
        ]

    @cached_property
    def shared_strings(self) -> list[str]:
        """The XML inside each."""
        parts = self.related(self.main_part, "sharedStrings").values()
        return [inner for part in parts for _, inner in element("si").findall(self.read(part))]

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` refers to, by their ids."""
        folder, name = posixpath.split(part)
        listing = self._stored_names.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
        targets = {
            x["Id"]: posixpath.normpath(posixpath.join("/", folder, unquote(x["Target"])))[1:]
            for x in all_attributes("Relationship", self.read(listing) if listing else "")
            if x["Type"].endswith(f"/{kind}")
        }
        return {key: self._stored_names[target.lower()] for key, target in targets.items()}

    def read(self, part: str) -> str:
        """A part's XML, checked, and with `<` only where a tag starts."""
        xml = self.archive.read(part).decode()
        if "<!DOCTYPE" in xml[:1000]:
            raise ValueError(f"{part} has a document type")
        expat.ParserCreate().Parse(xml, True)
        if "<!" in xml:
            xml = COMMENT_OR_CDATA.sub(lambda found: escape(found[1] or "", quote=False), xml)
        return xml


@contextmanager
def open_workbook(path: StrPath) -> Iterator[Workbook]:
    """Damage that shows while it is open is reported as such."""
    with open(path, "rb") as stored:  # noqa: PTH123
        if stored.read(len(COMPOUND_FILE)) == COMPOUND_FILE:
            cause = "has a password, or is in the old .xls format"
            raise InputError.at(path, None, f"{cause}; save it as .xlsx without a password")
        try:
            with zipfile.ZipFile(stored) as archive:
                yield Workbook(path, archive)
        except InputError:
            raise
        except (
            zipfile.BadZipFile,
            zlib.error,
            expat.ExpatError,
            EOFError,
            LookupError,
            ValueError,
            RuntimeError,  # an unknown compression, or a password on the archive
        ) as error:
            cause = f"cannot be read as a workbook ({error})"
            raise InputError.at(path, None, f"{cause}; {SAVE_AGAIN}") from error
