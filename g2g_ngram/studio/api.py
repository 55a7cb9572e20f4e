"""The JSON API. Each route is one call of the Python API."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from g2g_ngram.convert.model import Model
from g2g_ngram.evaluate.changes import compare_models
from g2g_ngram.explain import align_words, find_rules, letter_matrix, why_not
from g2g_ngram.explain.views.serialize import as_json
from g2g_ngram.files.tables import Pair
from g2g_ngram.files.text import split_lines
from g2g_ngram.studio import queries
from g2g_ngram.studio.about import describe
from g2g_ngram.studio.edits import edit_files, edited_model
from g2g_ngram.studio.uploads import read_uploaded_pairs

JSON = "application/json"
EDITED_MODELS_KEPT = 4


def api_routes(model: Model) -> APIRouter:
    api = APIRouter(prefix="/api")
    edited = lru_cache(EDITED_MODELS_KEPT)(partial(edited_model, model))

    @api.get("/model")
    def about() -> Response:
        return _answer(describe(model))

    @api.post("/convert")
    def convert(query: queries.ConvertQuery) -> Response:
        # The engine writes the JSON itself, which keeps a key press quick.
        lines = split_lines(edited(query.edits).convert_jsonl(query.text, options=query.options()))
        return Response(f'{{"lines": [{", ".join(lines)}]}}', media_type=JSON)

    @api.post("/explain")
    def explain(query: queries.ExplainQuery) -> Response:
        asked = edited(query.edits).widened() if query.wide else edited(query.edits)
        result = asked.explain(query.text, options=query.options())
        if query.at is not None:
            result = replace(
                result, tokens=[x for x in result.tokens if x.start <= query.at < x.end]
            )
        return _answer(result)

    @api.post("/why-not")
    def ask_why_not(query: queries.WhyNotQuery) -> Response:
        asked = edited(query.edits), query.text, query.wanted
        return _answer(why_not(*asked, at=query.at, options=query.options()))

    @api.post("/rules")
    def rules(query: queries.RulesQuery) -> Response:
        found = find_rules(edited(query.edits), **query.model_dump(exclude={"edits", "limit"}))
        return _answer({"total": len(found), "rules": found[: query.limit]})

    @api.post("/matrix")
    def matrix(query: queries.MatrixQuery) -> Response:
        return _answer(letter_matrix(edited(query.edits), style=query.style))

    @api.post("/align")
    def align(query: queries.AlignQuery) -> Response:
        return _answer(align_words(edited(query.edits), query.typed, query.standard))

    @api.post("/edits")
    def check_edits(query: queries.Query) -> Response:
        edited(query.edits)
        return _answer(edit_files(query.edits))

    @api.post("/pairs")
    async def pairs(request: Request, name: str = "pairs.tsv", encoding: str = "") -> Response:
        upload = name, await request.body(), encoding or None, model.contents.alphabet.standard
        found = await run_in_threadpool(read_uploaded_pairs, *upload)
        rows = [{"typed": x.typed, "standards": x.standards, "line": x.line} for x in found]
        return _answer({"pairs": rows})

    @api.post("/changes")
    def changes(query: queries.ChangesQuery) -> Response:
        sent = [Pair(x.typed, x.standards, 1, x.line) for x in query.pairs]
        return _answer(compare_models(model, edited(query.edits), sent, options=query.options()))

    return api


def _answer(value: Any) -> Response:
    return Response(as_json(value), media_type=JSON)
