"""The routes: which query each takes, which function answers it, and in what shape."""

from typing import Annotated, Any, get_type_hints

from fastapi import FastAPI, Query, Request, Response

from g2g_ngram import __version__
from g2g_ngram.convert.result import Result
from g2g_ngram.evaluate.changes import Comparison
from g2g_ngram.explain.queries.alignment import Alignment
from g2g_ngram.explain.queries.rule_search import LetterMatrix
from g2g_ngram.explain.queries.why_not import WhyNot
from g2g_ngram.explain.views.serialize import as_json
from g2g_ngram.service import answers, queries, shapes
from g2g_ngram.service.helpers import Answerer
from g2g_ngram.service.lanes import Lanes
from g2g_ngram.service.limits import MAX_SHORT_CHARACTERS

JSON = "application/json"
# Each takes by POST the query that its function names.
JSON_ROUTES: dict[str, tuple[Answerer, Any]] = {
    "convert": (answers.convert, shapes.Outputs | shapes.ConvertedLines),
    "detect": (answers.detect, shapes.Languages | shapes.DetectedLines),
    "nbest": (answers.nbest, shapes.Readings),
    "explain": (answers.explain, Result),
    "word": (answers.word, shapes.ExplainedWord),
    "picks": (answers.picks, shapes.WrittenPicks),
    "why-not": (answers.why_not, WhyNot),
    "rules": (answers.rules, shapes.FoundRules),
    "matrix": (answers.matrix, LetterMatrix),
    "uses": (answers.uses, shapes.FoundUses),
    "align": (answers.align, Alignment),
    "edits": (answers.edits, shapes.EditFiles),
    "check-edits": (answers.check_edits, shapes.CheckedEdits),
    "changes": (answers.changes, Comparison),
    "pair-file": (answers.pair_file, shapes.FileText),
}
# Each takes a file as its body, and has a name for one that comes without.
FILE_ROUTES: dict[str, tuple[Answerer, Any, str]] = {
    "pairs": (answers.pairs, shapes.ReadPairs, "pairs.tsv"),
    "text": (answers.text, shapes.FileText, "text.txt"),
}
FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}

Parameter = Annotated[str, Query(max_length=MAX_SHORT_CHARACTERS, pattern=r"^[^\x00]*$")]


def add_routes(app: FastAPI, lanes: Lanes, fingerprint: str) -> None:
    headers = {"Model-Fingerprint": fingerprint}

    async def respond(answerer: Answerer, query: queries.Query) -> Response:
        return Response(await lanes.answer(answerer, query), headers=headers, media_type=JSON)

    def add_json_route(name: str, answerer: Answerer, shape: Any) -> None:
        async def endpoint(query: queries.Query) -> Response:
            return await respond(answerer, query)

        endpoint.__annotations__["query"] = get_type_hints(answerer)["query"]
        app.post(f"/api/{name}", **_described(answerer, shape))(endpoint)

    def add_file_route(route: str, answerer: Answerer, shape: Any, usual_name: str) -> None:
        @app.post(f"/api/{route}", openapi_extra=FILE_BODY, **_described(answerer, shape))
        async def endpoint(
            request: Request, name: Parameter = usual_name, encoding: Parameter = ""
        ) -> Response:
            upload = queries.UploadQuery(name=name, encoding=encoding, content=await request.body())
            return await respond(answerer, upload)

    for name, json_route in JSON_ROUTES.items():
        add_json_route(name, *json_route)
    for name, file_route in FILE_ROUTES.items():
        add_file_route(name, *file_route)

    @app.get("/api/model", **_described(answers.about, shapes.About))
    async def about() -> Response:
        return await respond(answers.about, queries.Query())

    async def health() -> Response:
        """Answers once the model is loaded, however busy the service is."""
        return Response(as_json(shapes.Health("ok", __version__)), media_type=JSON)

    app.get("/health", **_described(health, shapes.Health))(health)
    app.head("/health", include_in_schema=False)(health)


def _described(function: Any, shape: Any) -> dict[str, Any]:
    refusal = {"model": shapes.shape_of(shapes.Refusal), "description": "A refusal, with its cause"}
    return {
        "name": function.__name__,
        "operation_id": function.__name__,
        "description": function.__doc__,
        "response_model": shapes.shape_of(shape),
        "responses": {"4XX": refusal, "5XX": refusal},
    }
