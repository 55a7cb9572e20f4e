import shutil
from functools import cache

import httpx
import pytest

from g2g_ngram.studio.app import create_studio

BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
HEBREW_PAIRS = "shalom\tשלום\nolam\tעולם\nsefer\tספר\nyeled\tילד\ngadol\tגדול\nshel\tשל\n"


@pytest.fixture(scope="session")
def hebrew(train_on):
    """A right-to-left model."""
    texts = {"pairs": HEBREW_PAIRS, "corpus": "שלום עולם\nספר גדול של ילד\n"}
    return train_on(texts, typed_name="Latin", standard_name="Hebrew")


@pytest.fixture(scope="session")
def serve(start_server):
    """Gives the address of a running studio for a model."""
    return cache(lambda model: start_server(create_studio(model)))


@pytest.fixture
def client(serve, greek):
    with httpx.Client(base_url=serve(greek), trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        pytest.skip("needs chromium on PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def visit(browser, serve):
    """Opens a model's studio. A script error, or a request to anywhere else, fails the test."""
    context = browser.new_context()
    faults = []

    def open_page(model, view=""):
        url = serve(model)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: url in sent.url or faults.append(sent.url))
        page.goto(f"{url}#{view}")
        page.wait_for_selector("nav [aria-current]")
        return page

    yield open_page
    context.close()
    assert faults == []
