import shutil
from functools import cache
from threading import Thread
from urllib.parse import urlsplit

import httpx
import pytest

from g2g_ngram.service.server import Server
from g2g_ngram.studio.app import create_studio

BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
HEBREW_PAIRS = "shalom\tשלום\nolam\tעולם\nsefer\tספר\nyeled\tילד\ngadol\tגדול\nshel\tשל\n"
HOMOPHONE_PAIRS = "fili\tφιλί\nfili\tφίλη\nkali\tκαλή\nkali\tκαλεί\nnero\tνερό\nela\tέλα\n"
HOMOPHONE_CORPUS = "νερό φιλί\nνερό φίλη\nνερό καλή\nνερό καλεί\nέλα νερό\n" * 5


@pytest.fixture(scope="session")
def hebrew(train_on):
    """A right-to-left model."""
    texts = {"pairs": HEBREW_PAIRS, "corpus": "שלום עולם\nספר גדול של ילד\n"}
    return train_on(texts, typed_name="Latin", standard_name="Hebrew")


@pytest.fixture(scope="session")
def homophones(train_on):
    """`fili` and `kali` have two words each."""
    return train_on({"pairs": HOMOPHONE_PAIRS, "corpus": HOMOPHONE_CORPUS})


class Restartable:
    """A studio that can be stopped, and started at the same address with any model."""

    def __init__(self):
        self.url, self._running = "http://127.0.0.1:0/", None

    def start(self, model):
        self.stop()
        server = Server(lambda: create_studio(model), port=urlsplit(self.url).port)
        self.url, self._running = server.url, (server, Thread(target=server.serve, daemon=True))
        self._running[1].start()

    def stop(self):
        if self._running:
            server, thread = self._running
            server.stop()
            thread.join()
        self._running = None


@pytest.fixture
def studio():
    restartable = Restartable()
    yield restartable
    restartable.stop()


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
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    faults = []

    def open_page(model, view="", before=""):
        """`model` may be an address. The script `before` runs ahead of the page's own."""
        url = model if isinstance(model, str) else serve(model)
        page = context.new_page()
        page.add_init_script(before)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: url in sent.url or faults.append(sent.url))
        page.goto(f"{url}#{view}")
        page.wait_for_selector("nav [aria-current]")
        return page

    yield open_page
    context.close()
    assert faults == []
