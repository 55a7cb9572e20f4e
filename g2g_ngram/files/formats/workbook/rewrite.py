"""Converting columns of a workbook, in each sheet that has them."""

import shutil
import zipfile
from copy import copy
from typing import BinaryIO

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import textless_column
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.workbook.header import find_headers
from g2g_ngram.files.formats.workbook.sheet import SheetRewriter
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.suffixes import WORKBOOK_SUFFIXES
from g2g_ngram.files.text import compression_of, format_suffix
from g2g_ngram.files.workbooks.cells import FORMULA
from g2g_ngram.files.workbooks.markup import element, prefix_of, with_attribute
from g2g_ngram.files.workbooks.package import open_workbook

# What stands before the settings of calculation in a workbook, from the last to the first.
BEFORE_CALCULATION = ("definedNames", "externalReferences", "functionGroups", "sheets")


def rewrite_workbook(job: Job) -> None:
    _check_names(job)
    with replacing_binary_file(job.target) as output, open_workbook(job.source) as workbook:
        if workbook.related("", "origin"):
            cause = "has a digital signature, which any change would break"
            raise InputError.at(job.source, None, f"{cause}; save a copy without it")
        sources = {sheet: workbook.read(sheet.part) for sheet in workbook.sheets}
        changed: dict[str, str] = {}
        textless, has_rows = list(job.columns), False
        for sheet, header in find_headers(job, workbook, sources).items():
            rewriter = SheetRewriter(workbook, sheet, sources[sheet], header, job.convert_many)
            changed |= rewriter.changed_parts()
            has_rows = has_rows or rewriter.has_rows
            textless = [column for column in textless if column not in rewriter.with_text]
            if job.on_read:
                job.on_read(workbook.archive.getinfo(sheet.part).compress_size)
        if textless and has_rows:
            raise textless_column(job.source, textless[0].name, "numbers, formulas or empty cells")
        if any(x.into is None for x in job.columns) and any(map(FORMULA.search, sources.values())):
            changed[workbook.main_part] = _recalculated(workbook.read(workbook.main_part))
        _write(workbook.archive, changed, output)


def _check_names(job: Job) -> None:
    for path in (job.source, job.target):
        if compression := compression_of(path):
            cause = f"a workbook is compressed already; use one without .{compression}"
            raise InputError.at(path, None, cause)
    old, new = map(format_suffix, (job.source, job.target))
    if old != new and old in WORKBOOK_SUFFIXES and new in WORKBOOK_SUFFIXES:
        cause = "Excel would not open the result under this ending"
        raise InputError.at(job.target, None, f"{cause}; keep .{old}")


def _recalculated(xml: str) -> str:
    """Asks for the formulas to be calculated on opening, as they may use converted cells."""
    if found := element("calcPr").search(xml):
        settings = with_attribute(found[0], "fullCalcOnLoad", "1")
        return xml[: found.start()] + settings + xml[found.end() :]
    before = next(x for name in BEFORE_CALCULATION if (x := element(name).search(xml)))
    settings = f'<{prefix_of(before[0])}calcPr fullCalcOnLoad="1"/>'
    return xml[: before.end()] + settings + xml[before.end() :]


def _write(archive: zipfile.ZipFile, changed: dict[str, str], output: BinaryIO) -> None:
    with zipfile.ZipFile(output, "w") as result:
        for entry in archive.infolist():
            if entry.filename in changed:
                result.writestr(copy(entry), changed[entry.filename])
            else:
                with archive.open(entry) as old, result.open(copy(entry), "w") as new:
                    shutil.copyfileobj(old, new)
