"""Converting a WhatsApp export. Times, senders, mentions and the app's notices stay."""

from g2g_ngram.files.chats import MENTION, checked_chat, line_pattern
from g2g_ngram.files.columns import ConvertMany
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.prose import END, THING, Seam, convert_marked_up


def rewrite_whatsapp(job: Job) -> None:
    text = job.read_text()
    job.write_text(text, (convert_chat(x, job.convert_many) for x in checked_chat(text.name, text)))


def convert_chat(block: str, convert_many: ConvertMany) -> str:
    """As in plain text, a line that the writer ended is a message of its own."""
    parts = ["", ""]
    seams: list[Seam] = [END]
    for head, _, _, typed, tail in line_pattern().findall(block):
        parts[-1] += head
        pieces = MENTION.split(typed)
        parts += pieces
        parts.append(tail)
        seams += [THING] * (len(pieces) // 2)
        seams.append(END)
    return convert_marked_up(parts, seams, convert_many, None)
