"""Converting columns of a workbook, in each sheet that has them."""

import shutil
import zipfile
from collections.abc import Sequence
from copy import copy
from itertools import islice
from typing import BinaryIO

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column, missing_column, textless_column
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.workbook.header import Header, find_header
from g2g_ngram.files.formats.workbook.sheet import SheetRewriter
from g2g_ngram.files.output import replacing_binary_file
from g2g_ngram.files.small_tables.dialect import HEADER_SEARCH_ROWS
from g2g_ngram.files.small_tables.workbook.cells import FORMULA, row_values, sheet_rows
from g2g_ngram.files.small_tables.workbook.markup import element, prefix_of, with_attribute
from g2g_ngram.files.small_tables.workbook.package import Sheet, Workbook, open_workbook
from g2g_ngram.files.suffixes import WORKBOOK_SUFFIXES
from g2g_ngram.files.text import format_suffix

# What stands before the settings of calculation in a workbook, from the last to the first.
BEFORE_CALCULATION = ("definedNames", "externalReferences", "functionGroups", "sheets")


def rewrite_workbook(job: Job) -> None:
    with replacing_binary_file(job.target) as output, open_workbook(job.source) as workbook:
        _refuse_losses(job, workbook)
        changed: dict[str, str] = {}
        unseen, textless = dict.fromkeys(job.columns), dict.fromkeys(job.columns)
        names: list[str] = []
        has_formulas = has_rows = False
        for sheet in workbook.sheets:
            xml = workbook.read(sheet.part)
            has_formulas = has_formulas or FORMULA.search(xml) is not None
            header = _header(job, workbook, sheet, xml)
            names += filter(None, header.names)
            if header.places:
                rewriter = SheetRewriter(workbook, sheet, xml, header, job.convert_many)
                changed |= rewriter.changed_parts()
                has_rows = has_rows or rewriter.has_rows
                unseen = {x: None for x in unseen if x not in header.places}
                textless = {x: None for x in textless if x not in rewriter.with_text}
            if job.on_read:
                job.on_read(workbook.archive.getinfo(sheet.part).compress_size)
        if unseen:
            raise missing_column(job.source, next(iter(unseen)).name, list(dict.fromkeys(names)))
        if textless and has_rows:
            held = "numbers, formulas or empty cells"
            raise textless_column(job.source, next(iter(textless)).name, held)
        if has_formulas and any(column.into is None for column in job.columns):
            changed[workbook.main_part] = _recalculated(workbook.read(workbook.main_part))
        _write(workbook.archive, changed, output)


def _refuse_losses(job: Job, workbook: Workbook) -> None:
    if workbook.related("", "origin"):
        cause = "has a digital signature, which any change would break"
        raise InputError.at(job.source, None, f"{cause}; save a copy without it")
    suffix = format_suffix(job.source)
    if suffix in WORKBOOK_SUFFIXES and format_suffix(job.target) in set(WORKBOOK_SUFFIXES) - {
        suffix
    }:
        cause = "Excel would not open the result under this ending"
        raise InputError.at(job.target, None, f"{cause}; keep .{suffix}")


def _header(job: Job, workbook: Workbook, sheet: Sheet, xml: str) -> Header:
    filled = ((x.number, row_values(x, workbook.shared_strings)) for x in sheet_rows(xml))
    top = list(islice((row for row in filled if row[1]), HEADER_SEARCH_ROWS))
    return find_header(job, _names_in(sheet, workbook.sheets, job.columns), top)


def _names_in(
    sheet: Sheet, sheets: Sequence[Sheet], columns: Sequence[Column]
) -> dict[Column, str]:
    """`Orders!text` is the column `text` of that sheet alone."""
    names = {}
    for column in columns:
        for other in sheets:
            for start in (f"{other.name}!", f"'{other.name}'!"):
                if column.name.lower().startswith(start.lower()):
                    names[column] = column.name[len(start) :] if other is sheet else ""
    return {x: name for x in columns if (name := names.get(x, x.name))}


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
