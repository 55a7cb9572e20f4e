"""The lines of a WhatsApp export: which part is the app's, and which part a person typed."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from g2g_ngram.errors import InputError
from g2g_ngram.files.text import STANDARD_STREAM, StrPath, read_blocks

_GAP = "[ \xa0\u202f]"
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?(?: ?[^\W\d]{1,2}\.)?"
# am, p. m., μ.μ., 오후, nachm., and the phrases of some languages.
_HALF = (
    rf"(?:[AaPp]\.?{_GAP}?[Mm]\.?|(?:[^\W\d]{{1,5}}\.{_GAP}?){{1,2}}|[^\0-\x7f\d\s]{{1,8}}"
    r"|(?:in the|at|da|de la|du|de l.|'s) ?[\w-]+|\w*(?:morgens|mittags|abends|nachts))"
)
_TIME = rf"(?:{_HALF}{_GAP}?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:{_GAP}?{_HALF})?"
_STAMP = rf"(?:{_DATE}[,،]?{_GAP}(?:(?:à|às|um|klo|kl\.|at|στις) )?{_TIME}|{_TIME}, {_DATE})"
# An iPhone puts brackets round the time, and Android a dash after it.
STAMP = rf"[\ufeff\u200e\u200f]*+(?:\[{_STAMP}\]|{_STAMP}{_GAP}[-–]){_GAP}"
# A colon between quotes is in a notice, such as that of a group's new name.
SENDER = r"""(?:[^:"“„«\r\n]++|(?<! )"|["“„«][^:"“”»\r\n]*+["“”»])++"""
# What the app writes in place of a message, where no mark sets it apart. It is in the phone's
# language, so this list can never be whole.
NOTICES = r"""
    <[^<>\r\n]*> | null | POLL: | ΔΗΜΟΣΚΟΠΗΣΗ:
    | (?:image|video|audio|sticker|GIF|document|Contact\ card|video\ note)\ omitted
    | This\ message\ was\ deleted | You\ deleted\ this\ message | Waiting\ for\ this\ message
    | Missed\ (?:group\ )?(?:voice|video)\ call | live\ location\ shared
    | Αυτό\ το\ μήνυμα\ διαγράφηκε | Διαγράψατε\ αυτό\ το\ μήνυμα
    | Αναπάντητη\ (?:φωνητική\ |βιντεο)κλήση
    | Diese\ Nachricht\ wurde\ gelöscht | Du\ hast\ diese\ Nachricht\ gelöscht
    | Verpasster\ (?:Sprach|Video)anruf
    | Se\ eliminó\ este\ mensaje | Eliminaste\ este\ mensaje | (?:Videol|L)lamada\ perdida
    | Ce\ message\ a\ été\ supprimé | Vous\ avez\ supprimé\ ce\ message
    | Appel\ (?:vocal|vidéo)\ manqué
    | Questo\ messaggio\ è\ stato\ eliminato | Hai\ eliminato\ questo\ messaggio
    | Mensagem\ apagada | Esta\ mensagem\ foi\ apagada
    | Dit\ bericht\ is\ verwijderd | (?:U\ hebt|Je\ hebt)\ dit\ bericht\ verwijderd
    | (?:[Ll]ocation|Standort|[Uu]bicación|[Pp]osizione|τοποθεσία):\ https?://\S+
"""
# A file's name, and then "(file attached)" in some language, or its pages.
_MEDIA = "jpe?g|png|webp|gif|heic|mp[34]|m4a|opus|ogg|aac|3gp|mov"
_DOCUMENTS = "pdf|docx?|xlsx?|pptx?|txt|csv|vcf|zip|apk"
_ATTACHED = r"\([^()\r\n]*(?:attach|adjunt|joint|allegat|anex|bijgevoegd|[^\0-\x7f])[^()\r\n]*\)"
ATTACHMENT = (
    r"[A-Z]{3}-\d{8}-WA\d+[^\r\n]*"
    rf"|[^\r\n]{{1,255}}?\.(?i:{_MEDIA}|{_DOCUMENTS}) (?:{_ATTACHED}|[•\u200e][^\r\n]*)"
)
MENTION = re.compile("(@\u2068[^\u2069]*\u2069)")


@cache
def line_pattern() -> re.Pattern[str]:
    """Matches any line. The groups are `head`, `stamp`, `sender`, `typed` and `tail`.

    An iPhone starts all its own words with a left-to-right mark, also after a caption.
    """
    end = r"(?![^\r\n])"
    return re.compile(
        rf"(?!\Z)(?P<head>(?P<stamp>{STAMP})(?:(?P<sender>{SENDER}):(?:{_GAP}|{end})"
        rf"(?:(?x:{NOTICES})\.?{end}|(?:{ATTACHMENT}){end})?|[^\r\n]*+)"
        r"|\u200e?(?:OPTION|ΕΠΙΛΟΓΗ): |)"
        rf"(?P<typed>(?:[^\r\n\u200e<(]++|<(?![^<>a-z\r\n][^<> \r\n]*+ [^<>\r\n]*+>{end})"
        rf"|\((?!\d+ (?:votes?|ψήφο\w+)\){end}))*+)"
        r"(?P<tail>[^\r\n]*+(?:\r\n?|\n)?)"
    )


def starts_chat(text: str) -> bool:
    # Most texts fail the first test, and so do not wait for the long pattern to be compiled.
    return bool(re.match(r"\W*\d+[./:-] ?\d", text) and re.match(rf"\s*{STAMP}", text))


def is_chat_file(path: StrPath, encoding: str | None) -> bool:
    """Exports are named .txt, so only their first line tells. A pipe cannot be read twice."""
    if path == STANDARD_STREAM or not Path(path).is_file():
        return False
    return starts_chat(next(read_blocks(path, encoding), ""))


def checked_chat(name: StrPath, blocks: Iterable[str]) -> Iterator[str]:
    """Refuses an export whose times are not understood, since its senders would pass for text."""
    for index, block in enumerate(blocks):
        if index == 0 and block.strip() and not re.search(rf"(?<![^\r\n]){STAMP}", block):
            cause = "no line starts with a date and a time, as those of a WhatsApp export do"
            raise InputError.at(name, 1, f"{cause}; export the chat again, or read it as text")
        yield block


def chat_messages(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """The number of each message's first line, its sender, and all that they typed in it."""
    first, sender, typed = 0, "", list[str]()
    for number, line in enumerate(lines, 1):
        if not (found := line_pattern().match(line)):
            continue
        if found["stamp"]:
            if sender:
                yield first, sender, "\n".join(typed)
            # Invisible marks keep a telephone number from left to right; ~ marks a stranger.
            sender = re.sub("[\u200e\u200f\u202a-\u202e]", "", found["sender"] or "")
            first, sender, typed = number, " ".join(sender.removeprefix("~").split()), []
        if text := MENTION.sub("", found["typed"]).strip():
            typed.append(text)
    if sender:
        yield first, sender, "\n".join(typed)
