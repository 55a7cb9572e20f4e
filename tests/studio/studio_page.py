"""The page as a user works it. Every step waits on a condition, and none on time."""

from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

SETTLED = "#output[aria-busy=false]"


def write(page, text):
    page.fill("#text", text)
    page.wait_for_selector(SETTLED)


def put_caret(page, start, end=None):
    page.focus("#text")
    span = [start, start if end is None else end]
    page.eval_on_selector("#text", "(text, span) => text.setSelectionRange(...span)", span)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def shows(page, *lines):
    page.wait_for_selector(SETTLED)
    expect(page.locator("#output > div")).to_have_text(list(lines))


def open_word(page, typed, nth=0):
    page.wait_for_selector(SETTLED)
    page.locator(f"#output .word[title='{typed}']").nth(nth).click()
    expect(page.locator("#trace-title")).to_contain_text(typed)
    page.wait_for_selector("#trace[aria-busy=false]")


def pick(page, typed, word, nth=0):
    open_word(page, typed, nth)
    page.locator("#candidates").get_by_text(word, exact=True).click()
    expect(page.locator("#trace-title")).to_contain_text(word)
    page.wait_for_selector(SETTLED)


def submit(page, form, **fields):
    for name, value in fields.items():
        page.fill(f"{form} [name={name}]", value)
    page.keyboard.press("Enter")


def go(page, view):
    page.click(f"nav [href='#{view}']")
    expect(page.locator(f"#{view}-view")).to_be_visible()


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return Path(download.value.path())


def is_on_screen(page, selector):
    """Whether its middle is in the window, with nothing over it."""
    return page.wait_for_function(
        """selector => {
          const node = document.querySelector(selector), box = node?.getBoundingClientRect();
          return box && node.contains(
            document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        }""",
        arg=selector,
    )
