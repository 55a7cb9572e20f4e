"""Milliseconds from a key press to the painted output, in headless Chromium, at the longest text.

The caret is in the middle. The text is the typed side of the tests' Greek lines.
"""

import shutil
import statistics
import sys
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from serving import running_service

import g2g_ngram
from g2g_ngram.files.tables import read_pairs
from g2g_ngram.service.limits import MAX_CHARACTERS, MAX_EDITS

LINES = Path(__file__).parent.parent / "tests" / "data" / "greek-lines.tsv"
KEYS = " kai meta pigame oloi mazi sto spiti tou gia faghto"
# Those of a quick typist and of a slow one, so that keys also land on the work done in a pause.
PAUSES_MS = (50, 100, 200, 300)
RULES = 20
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
SETTLED = "#output[aria-busy=false]"
# A timer set in an animation frame fires once that frame is painted.
STOPWATCH = """() => {
  const output = document.getElementById("output");
  window.delay = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      }).observe(output, { childList: true, characterData: true, subtree: true });
    }, { capture: true, once: true });
  });
}"""
ADD_WORK = """async (edits) => {
  const names = ["draft", "texts", "storage"];
  const [draft, texts, storage] = await Promise.all(names.map((x) => import(`./${x}.js`)));
  const page = texts.openPage();
  for (const line of (await draft.finalDraft(page)).lines) {
    for (const word of draft.wordsOf(line).filter((_, at) => at % 4 === 0)) {
      texts.setPick(page, word, draft.choiceOf(line, word, word.text));
    }
  }
  await draft.finalDraft(page);
  storage.write(storage.keyFor("edits"), edits);
  return page.picks.length;
}"""


def many_edits() -> dict[str, list[dict[str, object]]]:
    contents = g2g_ngram.load().contents
    words = islice(contents.lexicon.starting_with("κα"), MAX_EDITS)
    rules = sorted(contents.stored_rules, key=lambda rule: -rule.times)[:RULES]
    return {
        "words": [{"typed": f"word{n}x", "word": x.word} for n, x in enumerate(words)],
        "rules": [{"typed": x.typed, "standard": x.standard, "probability": 0.6} for x in rules],
    }


def delays(page: Page, caret: int) -> list[float]:
    page.wait_for_selector(SETTLED)
    page.focus("#text")
    page.eval_on_selector("#text", "(text, at) => text.setSelectionRange(at, at)", caret)
    found = []
    for key, pause in zip(KEYS, cycle(PAUSES_MS)):
        page.wait_for_timeout(pause)
        page.evaluate(STOPWATCH)
        page.keyboard.type(key)
        found.append(page.evaluate("delay"))
    return found


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("this needs chromium on PATH")
    lines = list(islice(cycle(pair.typed for pair in read_pairs(LINES)), MAX_CHARACTERS))
    with running_service(command="studio") as studio, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        for layout, separator in (("short lines", "\n"), ("one line", " ")):
            text = separator.join(lines)[: MAX_CHARACTERS - len(KEYS)]
            for has_work in (False, True):
                page = browser.new_page()
                page.goto(studio.url)
                page.wait_for_selector(SETTLED)
                page.fill("#text", text)
                work = "no picks or edits"
                if has_work:
                    picks = page.evaluate(ADD_WORK, many_edits())
                    work = f"{picks} picks, {MAX_EDITS} words, {RULES} rules"
                    page.reload()
                found = delays(page, text.index(" ", len(text) // 2))
                median, most = statistics.median(found), max(found)
                print(f"{layout}, {work}: median {median:.0f} ms, most {most:.0f} ms", flush=True)
                page.close()


if __name__ == "__main__":
    main()
