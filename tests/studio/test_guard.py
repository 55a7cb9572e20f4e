import pytest


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8765", 200),
        ("[::1]:8765", 200),
        ("other.example", 403),
        ("127.0.0.1.other.example", 403),
        ("[", 403),
    ],
)
def test_the_host_header(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_another_sites_page_is_refused(client):
    response = client.post("/api/rules", json={}, headers={"Origin": "http://other.example"})
    assert response.status_code == 403


def test_the_size_of_a_request_is_limited(client):
    assert client.post("/api/pairs", content=b"a" * 4_000_001).status_code == 413
    assert client.post("/api/pairs", content=iter([b"a"])).status_code == 411


def test_the_page_may_load_only_its_own_files(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
