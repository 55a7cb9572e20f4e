def test_the_page_may_load_only_its_own_files(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


def test_the_page_is_behind_the_services_checks(client):
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403
