"""The speed and peak memory of each file format, beside plain text with the same messages.

Each figure is the median of whole runs of `g2g convert` on one thread, which take turns.
A workbook is also compared with loading and saving it in openpyxl. Needs Linux.
"""

import argparse
import csv
import html
import io
import json
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import openpyxl
from workload import count_words, print_header, print_row, side_by_side

from g2g_ngram.files.text import read_lines

Lines = Sequence[str]
LOAD_AND_SAVE = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[2])"
FORMATTED_EVERY = 4  # messages


def thirds(line: str) -> tuple[str, str, str]:
    """What stands before the middle word, that word, and the rest."""
    words = line.split(" ")
    at = len(words) // 2
    return " ".join([*words[:at], ""]), words[at], " ".join(["", *words[at + 1 :]])


def formatted(lines: Lines, opening: str, closing: str) -> list[str]:
    """With the middle word of some messages between tags."""
    return [
        line if at % FORMATTED_EVERY else "{1}{0}{2}{4}{3}".format(opening, *thirds(line), closing)
        for at, line in enumerate(lines)
    ]


def wrapped(line: str, line_break: str) -> str:
    return re.sub(r"(?<=.{40}) ", lambda _: line_break, line, count=1)


def as_csv(lines: Lines) -> str:
    table = io.StringIO()
    csv.writer(table).writerows([("id", "text"), *enumerate(lines)])
    return table.getvalue()


def as_json_lines(lines: Lines) -> str:
    return "".join(json.dumps({"id": at, "text": x}) + "\n" for at, x in enumerate(lines))


def as_telegram(lines: Lines) -> str:
    messages = []
    for at, line in enumerate(lines):
        text: object = line
        entities = [{"type": "plain", "text": line}]
        if not at % FORMATTED_EVERY:
            pieces = zip(("plain", "bold", "plain"), thirds(line), strict=True)
            entities = [{"type": kind, "text": piece} for kind, piece in pieces]
            text = [entities[0]["text"], entities[1], entities[2]["text"]]
        about = {"id": at, "type": "message", "date": "2024-03-12T10:15:32"}
        sender = {"date_unixtime": "1710231332", "from": "Maria", "from_id": "user1234567"}
        messages.append({**about, **sender, "text": text, "text_entities": entities})
    return json.dumps({"name": "Parea", "messages": messages}, indent=1, ensure_ascii=False)


def as_messenger(lines: Lines) -> str:
    name, *texts = (x.encode().decode("latin-1") for x in ("Μαρία", *lines))
    messages = [{"sender_name": name, "timestamp_ms": 1710231332000, "content": x} for x in texts]
    return json.dumps({"participants": [{"name": name}], "messages": messages}, indent=2)


def as_whatsapp(lines: Lines) -> str:
    return "".join(f"12/03/2024, 10:15 - Maria Pap: {line}\n" for line in lines)


def as_cues(lines: Lines, point: str) -> str:
    times = f"00:00:01{point}000 --> 00:00:03{point}000"
    cues = (wrapped(line, "\n") for line in formatted(lines, "<i>", "</i>"))
    return "".join(f"{at}\n{times}\n{cue}\n\n" for at, cue in enumerate(cues, 1))


def as_ass(lines: Lines) -> str:
    cues = (wrapped(line, r"\N") for line in formatted(lines, r"{\i1}", r"{\i0}"))
    start = "Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,"
    return "[Events]\n" + "".join(f"{start}{cue}\n" for cue in cues)


def as_html(lines: Lines) -> str:
    posts = formatted([html.escape(x, quote=False) for x in lines], '<a href="/nea">', "</a>")
    return "".join(f'<div class="post">\n  <p>{post}</p>\n</div>\n' for post in posts)


def as_markdown(lines: Lines) -> str:
    return "".join(wrapped(line, "\n") + "\n\n" for line in formatted(lines, "[", "](/nea)"))


FORMATS: dict[str, tuple[str, Callable[[Lines], str], str]] = {
    "Plain text": ("txt", lambda lines: "\n".join(lines) + "\n", ""),
    "CSV": ("csv", as_csv, "text"),
    "JSON Lines": ("jsonl", as_json_lines, "text"),
    "JSON, Telegram": ("json", as_telegram, "messages.text"),
    "JSON, Messenger": ("json", as_messenger, "messages.content"),
    "WhatsApp": ("txt", as_whatsapp, ""),
    "SRT": ("srt", lambda lines: as_cues(lines, ","), ""),
    "WebVTT": ("vtt", lambda lines: "WEBVTT\n\n" + as_cues(lines, "."), ""),
    "ASS": ("ass", as_ass, ""),
    "HTML": ("html", as_html, ""),
    "Markdown": ("md", as_markdown, ""),
}


def save_workbook(path: Path, lines: Lines) -> None:
    workbook = openpyxl.Workbook()
    workbook.active.append(["id", "writer", "text", "stars", "length"])
    for row, line in enumerate(lines, 2):
        workbook.active.append([row, "Maria", line.lstrip("="), row % 5, f"=LEN(C{row})"])
    workbook.save(path)


def convert(path: Path, column: str) -> list[object]:
    options = ["--column", column] if column else []
    output = path.with_stem("converted")
    return [
        sys.executable,
        "-m",
        "g2g_ngram",
        "convert",
        "--jobs",
        "1",
        path,
        "-o",
        output,
        *options,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Greeklish, a message a line")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a regular expression for the formats' names")
    arguments = parser.parse_args()
    lines = list(read_lines(arguments.file))
    commands = {}
    with tempfile.TemporaryDirectory() as folder:
        for at, (name, (suffix, make, column)) in enumerate(FORMATS.items()):
            if not at or re.search(arguments.only, name):
                path = Path(folder, f"{at}.{suffix}")
                path.write_bytes(make(lines).encode())
                commands[name] = convert(path, column)
        if re.search(arguments.only, "Workbook"):
            save_workbook(path := Path(folder, "book.xlsx"), lines)
            commands["Workbook"] = convert(path, "text")
            saved = path.with_stem("saved")
            commands["openpyxl, load and save"] = [sys.executable, "-c", LOAD_AND_SAVE, path, saved]
        runs = side_by_side(list(commands.values()), arguments.rounds)
    print(f"{count_words(lines):,} words in {len(lines):,} messages")
    print_header("Format", "Seconds", "Of plain speed", "Peak memory")
    for name, run in zip(commands, runs, strict=True):
        ratio = runs[0].seconds / run.seconds
        print_row(name, f"{run.seconds:.2f}", f"{ratio:.2f}", f"{run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
