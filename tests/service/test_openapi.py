"""Real requests and answers are held against the description."""

import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

EDITS = {"words": [{"typed": "spiti", "word": "οίκος"}], "rules": [{"typed": "q", "standard": "θ"}]}
LINE = "kalimera Maria, 8a pame sto spiti? ok www.example.org xaxaxa"
QUERIES = {
    "convert": [{"text": LINE}, {"texts": [LINE], "capitals": "names"}],
    "detect": [{"text": LINE}, {"texts": [LINE]}],
    "nbest": [{"text": LINE}, {"text": LINE, "rank": "distance"}],
    "explain": [{"text": LINE}, {"text": LINE, "at": 0, "edits": EDITS}, {"text": ""}],
    "word": [{"text": LINE, "at": 16}],
    "picks": [{"picks": [{"typed": "spiti", "text": "Σπίτι"}, {"typed": "a", "word": "α"}]}],
    "uses": [{"text": LINE, "typed": "8"}],
    "check-edits": [{"edits": EDITS}],
    "pair-file": [{"pairs": [{"typed": "spiti", "standards": ["σπίτι"]}]}],
    "why-not": [{"text": "kalimera", "wanted": x} for x in ("καλησπέρα", "καλημέρα")],
    "rules": [{"limit": 10_000, "standard": "θ", "edits": EDITS}],
    "matrix": [{}],
    "align": [{"typed": x, "standard": "θέλω"} for x in ("8elw", "zzzzzzzzz")],
    "edits": [{"edits": EDITS}],
    "changes": [{"pairs": [{"typed": "spiti", "standards": ["σπίτι"]}], "edits": EDITS}],
}


@pytest.fixture(scope="module")
def description(client):
    return client.get("/openapi.json").json()


def validator(description, part):
    """It allows no field that the description leaves out."""
    schemas = description["components"]["schemas"]
    closed = {name: {**x, "additionalProperties": False} for name, x in schemas.items()}
    schema = part["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": {"schemas": closed}})


def check_answer(description, response, status="200"):
    operation = description["paths"][response.url.path][response.request.method.lower()]
    assert str(response.status_code)[0] == status[0], response.text
    answer = json.loads(response.text, parse_constant=pytest.fail)
    validator(description, operation["responses"][status]).validate(answer)


def test_it_is_valid_and_every_route_is_tried_here(description):
    validate(description)
    routes = {f"/api/{name}" for name in (*QUERIES, "pairs", "text", "model")}
    assert description["paths"].keys() == {"/health", *routes}
    assert '"422"' not in json.dumps(description)


@pytest.mark.parametrize("route", QUERIES)
def test_json_routes(client, description, route):
    path = f"/api/{route}"
    requests = validator(description, description["paths"][path]["post"]["requestBody"])
    for query in QUERIES[route]:
        requests.validate(query)
        check_answer(description, client.post(path, json=query))
    check_answer(description, client.post(path, json={"unknown": 1}), "4XX")


def test_other_routes(client, description):
    check_answer(description, client.get("/health"))
    check_answer(description, client.get("/api/model"))
    check_answer(description, client.post("/api/pairs", content="spiti\tσπίτι\n".encode()))
    check_answer(description, client.post("/api/text", content=b"spiti"))


def test_it_asks_for_either_text_or_texts(description):
    requests = validator(description, description["paths"]["/api/convert"]["post"]["requestBody"])
    assert not requests.is_valid({})
    assert not requests.is_valid({"text": "", "texts": []})
