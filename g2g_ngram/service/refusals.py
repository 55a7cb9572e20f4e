"""Every refusal is one line of JSON."""

from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from g2g_ngram.errors import G2GError
from g2g_ngram.service.limits import MAX_SHORT_CHARACTERS


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": cause}, status, headers)


def add_refusals(app: FastAPI) -> None:
    @app.exception_handler(G2GError)
    async def unusable(_: Request, error: G2GError) -> Response:
        return refusal(400, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))[:MAX_SHORT_CHARACTERS]
        if first["type"] == "json_invalid":
            return refusal(400, f"the body is no JSON: {first['ctx']['error']} (offset {place})")
        if first["type"] == "value_error" and not place:
            return refusal(400, str(first["ctx"]["error"]))
        cause = first["msg"].replace("tuple", "list").replace("Tuple", "List")
        return refusal(400, f"{place or 'the JSON body'}: {cause}")

    @app.exception_handler(HTTPException)
    async def unanswered(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail, error.headers)
