import pytest

from g2g_ngram import InputError
from g2g_ngram.service.app import create_app

SHOP = "https://shop.example"
PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "content-type",
}


@pytest.fixture(scope="module")
def opened(connect, greek):
    hosts, origins = ["API.example", "*.inner.example"], ["https://Shop.example:443/"]
    return connect(create_app(greek, allowed_hosts=hosts, allowed_origins=origins))


@pytest.mark.parametrize(
    ("host", "by_default", "if_allowed"),
    [
        ("localhost:8765", 200, 200),
        ("[::1]:8765", 200, 200),
        ("api.example:8443", 403, 200),
        ("a.inner.example", 403, 200),
        ("other.example", 403, 403),
        ("api.example.other.example", 403, 403),
        ("127.0.0.1.other.example", 403, 403),
        ("[", 403, 403),
    ],
)
def test_the_host_header(client, opened, host, by_default, if_allowed):
    assert client.get("/health", headers={"Host": host}).status_code == by_default
    assert opened.get("/health", headers={"Host": host}).status_code == if_allowed


def test_an_allowed_origin_passes_the_preflight_and_reads_refusals_too(opened):
    preflight = opened.options("/api/convert", headers={"Origin": SHOP, **PREFLIGHT})
    assert preflight.headers["access-control-allow-headers"] == "content-type"
    answers = [
        opened.post("/api/convert", json=query, headers={"Origin": SHOP})
        for query in ({"texts": []}, {}, {"text": "a" * 4_000_000})
    ]
    assert [x.status_code for x in (preflight, *answers)] == [200, 200, 400, 413]
    assert {x.headers["access-control-allow-origin"] for x in (preflight, *answers)} == {SHOP}


@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_other_origins_are_refused(client, opened, method):
    for server, origin in ((client, SHOP), (opened, "http://shop.example"), (opened, "null")):
        response = server.request(method, "/api/convert", headers={"Origin": origin, **PREFLIGHT})
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers


def test_a_star_allows_all(connect, greek):
    client = connect(create_app(greek, allowed_hosts=["*"], allowed_origins=["*"]))
    response = client.get("/health", headers={"Host": "any.example", "Origin": SHOP})
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, "*")


@pytest.mark.parametrize(
    "setting",
    [
        {"allowed_hosts": ["https://api.example"]},
        {"allowed_hosts": ["api.example:80"]},
        {"allowed_origins": ["shop.example"]},
        {"allowed_origins": ["https://shop.example/cart"]},
        {"allowed_origins": ["https://*.example"]},
    ],
)
def test_a_setting_that_could_never_match_is_an_error(greek, setting):
    with pytest.raises(InputError, match="is no"):
        create_app(greek, **setting)
