"""Prints the time and memory of the dearest allowed request that we know for each route.

    python benchmarks/service_limits.py

Each goes to a new server, so its time includes starting a helper.
Needs Linux and the extra `[test]`.
"""

import json
import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from serving import running_service
from workload import print_header, print_row

from g2g_ngram.service import limits

GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
JSON = {"Content-Type": "application/json"}
chance = random.Random(0)


def unknown_words(characters: int, letters: str = "ioeh", length: int = 8) -> str:
    """By default, of the letters that have the most readings."""
    words = ("".join(chance.choices(letters, k=length)) for _ in range(characters // length + 1))
    return " ".join(words)[:characters]


def ambiguous_words(characters: int) -> str:
    return ("oi " * characters)[:characters]


def most_edits() -> dict[str, object]:
    count = range(limits.MAX_EDITS)
    words = [{"word": unknown_words(30, GREEK, 30)} for _ in count]
    rules = [{"typed": unknown_words(3, "aeiouhwtk"), "standard": GREEK[n % 24]} for n in count]
    return {"words": words, "rules": rules}


def dearest_requests() -> Iterator[tuple[str, str, object]]:
    size = limits.MAX_BATCH_CHARACTERS // limits.MAX_PAIRS
    texts = [unknown_words(size) for _ in range(limits.MAX_PAIRS)]
    line, edits = ambiguous_words(limits.MAX_TRACED_CHARACTERS), most_edits()
    yield "convert", "unknown words", {"texts": texts}
    yield "convert", "the same, with all edits", {"texts": texts, "edits": edits}
    yield "detect", "unknown words", {"texts": texts}
    yield "nbest", "`oi oi …`", {"text": line[: limits.MAX_NBEST_CHARACTERS], "k": 100}
    yield "explain", "`oi oi …`, wide", {"text": line, "wide": True}
    yield "why-not", "`oi oi …`", {"text": line, "wanted": "ζαβάρα", "at": 0}
    wanted = unknown_words(60, GREEK, 60)
    yield "why-not", "long words", {"text": unknown_words(len(line), length=60), "wanted": wanted}
    yield "word", "`oi oi …`, wide", {"text": line, "wide": True, "at": 0}
    side = ambiguous_words(limits.MAX_PICK_CONTEXT - 1)
    pick = {"before": side, "after": side[::-1], "text": "ζαβάρα"}
    sizes = [limits.MAX_SHORT_CHARACTERS] * limits.MAX_PICKS
    picks = [pick | {"typed": unknown_words(size).title()} for size in sizes]
    yield "picks", "unknown words, all edits", {"picks": picks, "edits": edits}
    text = unknown_words(limits.MAX_CHARACTERS, length=60)
    yield "uses", "long words, all edits", {"text": text, "typed": "i", "edits": edits}
    windows = [{"typed": "i·i·i", "standard": "ψ·ψ·ψ"}] * limits.MAX_EDITS
    yield "check-edits", "every rule refused", {"edits": edits | {"rules": windows}}
    yield "rules", "every rule, all edits", {"limit": 10**9, "edits": edits}
    yield "matrix", "all edits", {"edits": edits}
    yield (
        "align",
        "64 letters, all edits",
        {"typed": "oi" * 32, "standard": "οι" * 32, "edits": edits},
    )
    yield "edits", "all edits", {"edits": edits}
    pairs = [{"typed": text, "standards": [unknown_words(2 * size, GREEK)]} for text in texts]
    yield "changes", "unknown words, all edits", {"pairs": pairs, "edits": edits}
    cells = (limits.MAX_REQUEST_BYTES // limits.MAX_PAIRS - 2) // 3
    yield "pairs", "many cells", ("a" + "\tα" * cells + "\n").encode() * limits.MAX_PAIRS
    yield "convert", "unknown fields", {f"{n:x}": 0 for n in range(limits.MAX_REQUEST_BYTES // 12)}


def megabytes(pid: int) -> float:
    """The peak memory of a process and of its children, with shared pages counted in each."""
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(int, peak)) * 1024 / 1e6 + sum(megabytes(int(child)) for child in children)


def main() -> None:
    print_header("Route", "Request", "Status", "Seconds", "MB", "Slowest message beside it, ms")
    for route, name, query in dearest_requests():
        body = query if isinstance(query, bytes) else json.dumps(query, ensure_ascii=False)
        with (
            running_service() as service,
            httpx.Client(base_url=service.url, headers=JSON, timeout=60, trust_env=False) as client,
            ThreadPoolExecutor() as pool,
        ):
            slow = pool.submit(client.post, f"api/{route}", content=body)
            waits = []
            while not slow.done():
                small = client.post("api/convert", json={"texts": ["ti kaneis?"]})
                waits.append(small.raise_for_status().elapsed.total_seconds())
                time.sleep(0.01)
            peak = megabytes(service.pid)
        answer = slow.result()
        figures = f"{answer.elapsed.total_seconds():.1f}", f"{peak:.0f}", f"{1000 * max(waits):.0f}"
        print_row(f"`{route}`", name, answer.status_code, *figures)


if __name__ == "__main__":
    main()
