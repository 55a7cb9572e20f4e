"""Milliseconds from a key press to the painted output, in headless Chromium, on 200 words."""

import shutil
import statistics
import sys
import threading
from itertools import cycle, islice

from playwright.sync_api import sync_playwright

import g2g_ngram
from g2g_ngram.service.about import GREEKLISH_SAMPLE
from g2g_ngram.service.server import Server
from g2g_ngram.studio.app import create_studio

WORDS = 200
KEYS = " kai meta pigame oloi mazi sto spiti tou gia faghto"
# A timer set in an animation frame fires once that frame is painted.
STOPWATCH = """() => {
  let pressed;
  window.delays = [];
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const stop = () => delays.push(performance.now() - pressed);
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(stop)))
    .observe(document.getElementById("output"), { childList: true });
}"""


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("this needs chromium on PATH")
    studio = Server(lambda: create_studio(g2g_ngram.load()))
    threading.Thread(target=studio.serve, daemon=True).start()
    with sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        page = driver.chromium.launch(executable_path=chromium, args=flags).new_page()
        page.goto(studio.url)
        page.wait_for_selector(".word")
        page.fill("#text", " ".join(islice(cycle(GREEKLISH_SAMPLE.split()), WORDS)))
        page.locator(".word").nth(WORDS // 2).wait_for()
        page.evaluate(STOPWATCH)
        page.keyboard.type(KEYS, delay=300)
        delays = page.evaluate("delays")
    print(
        f"{len(delays)} keys: median {statistics.median(delays):.0f} ms, most {max(delays):.0f} ms"
    )


if __name__ == "__main__":
    main()
