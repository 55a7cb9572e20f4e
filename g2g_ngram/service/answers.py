"""What each route answers, as JSON text. A docstring here is the route's text in OpenAPI."""

import json
from dataclasses import asdict, replace
from typing import TypeVar

from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Candidate, Result, Token
from g2g_ngram.evaluate.changes import compare_models
from g2g_ngram.explain import align_words, find_rules, letter_matrix
from g2g_ngram.explain import why_not as ask_why_not
from g2g_ngram.explain.views.serialize import as_json
from g2g_ngram.files.tables import Pair
from g2g_ngram.files.text import split_lines
from g2g_ngram.service import queries
from g2g_ngram.service.about import describe
from g2g_ngram.service.edits import edit_files, edited_model
from g2g_ngram.service.uploads import read_uploaded_pairs

Placed = TypeVar("Placed", Token, Candidate)


def convert(model: Model, query: queries.ConvertQuery) -> str:
    """Gives the `outputs` of `texts`, or the `lines` of `text` with their tokens."""
    edited, options = edited_model(model, query.edits), query.options()
    if query.text is None:
        outputs = edited.convert_many(query.texts or (), options=options)
        # Not `as_json`, which would look into each text.
        return json.dumps({"outputs": outputs}, ensure_ascii=False)
    # The engine writes this JSON itself, which keeps a key press quick.
    lines = split_lines(edited.convert_jsonl(query.text, options=options))
    return f'{{"lines": [{", ".join(lines)}]}}'


def detect(model: Model, query: queries.DetectQuery) -> str:
    """Gives the `languages` of `texts`, or the `lines` of `text` with each token's language."""
    edited, options = edited_model(model, query.edits), query.options()

    def analysed(text: str) -> list[Result]:
        return [edited.analyse(line, options=options) for line in split_lines(text)]

    if query.text is None:
        tokens = ([x for line in analysed(text) for x in line.tokens] for text in query.texts or ())
        return as_json({"languages": [Result("", "", own).language for own in tokens]})
    names, fields = model.language_names, ("start", "end", "typed", "language")
    lines = [
        {
            "language": line.language,
            "label": names[line.language],
            "tokens": [{name: getattr(token, name) for name in fields} for token in line.tokens],
        }
        for line in analysed(query.text)
    ]
    return as_json({"lines": lines})


def nbest(model: Model, query: queries.NbestQuery) -> str:
    """Gives different outputs for one line, the best first."""
    edited = edited_model(model, query.edits)
    readings = edited.nbest(query.text, query.k, rank=query.rank, options=query.options())
    return as_json({"readings": list(map(asdict, readings))})


def explain(model: Model, query: queries.ExplainQuery) -> str:
    """Gives each token's candidates, with the reasons for their scores."""
    edited, options = edited_model(model, query.edits), query.options()
    asked = edited.widened() if query.wide else edited
    if query.at is None:
        return as_json(asked.explain(query.text, options=options))
    start, excerpt = query.excerpt()
    result = asked.explain(excerpt, options=options)
    tokens = [
        replace(_moved(token, start), candidates=tuple(_moved(x, start) for x in token.candidates))
        for token in result.tokens
        if token.start <= query.at - start < token.end
    ]
    # Of the whole line, which `analyse` also checks to be one line.
    output = asked.analyse(query.text, options=options).output
    return as_json(replace(result, output=output, tokens=tokens))


def why_not(model: Model, query: queries.WhyNotQuery) -> str:
    """Says where a wanted word lost, and which edit would bring it out."""
    start, excerpt = query.excerpt()
    at = None if query.at is None else query.at - start
    edited = edited_model(model, query.edits)
    found = ask_why_not(edited, excerpt, query.wanted, at=at, options=query.options())
    return as_json(found._replace(start=found.start + start, end=found.end + start))


def rules(model: Model, query: queries.RulesQuery) -> str:
    """Finds the rules that pass every filter."""
    filters = query.model_dump(exclude={"edits", "limit"})
    found = find_rules(edited_model(model, query.edits), **filters)
    return as_json({"total": len(found), "rules": found[: query.limit]})


def matrix(model: Model, query: queries.MatrixQuery) -> str:
    """Tells which typed letters go with which standard ones."""
    return as_json(letter_matrix(edited_model(model, query.edits), style=query.style))


def align(model: Model, query: queries.AlignQuery) -> str:
    """Aligns a typed word with a standard one."""
    return as_json(align_words(edited_model(model, query.edits), query.typed, query.standard))


def edits(model: Model, query: queries.Query) -> str:
    """Checks edits, and gives them as the text of a word list and of a rule table."""
    edited_model(model, query.edits)
    return as_json(edit_files(query.edits))


def pairs(model: Model, query: queries.UploadQuery) -> str:
    """Reads a pair file."""
    letters = model.contents.alphabet.standard
    found = read_uploaded_pairs(query.name, query.content, query.encoding or None, letters)
    rows = [{"typed": x.typed, "standards": x.standards, "line": x.line} for x in found]
    return as_json({"pairs": rows})


def changes(model: Model, query: queries.ChangesQuery) -> str:
    """Lists the pairs whose output the edits change, the worse ones first."""
    sent = [Pair(x.typed, x.standards, 1, x.line) for x in query.pairs]
    edited = edited_model(model, query.edits)
    return as_json(compare_models(model, edited, sent, options=query.options()))


def about(model: Model, _query: queries.Query) -> str:
    """Gives the model's names, writing directions and styles, and labels for a trace."""
    return as_json(describe(model))


def _moved(placed: Placed, by: int) -> Placed:
    return replace(placed, start=placed.start + by, end=placed.end + by)
