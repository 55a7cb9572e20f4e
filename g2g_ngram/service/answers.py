"""What each route answers, as JSON text. A docstring here is the route's text in OpenAPI."""

import json
from dataclasses import asdict, replace
from itertools import islice, zip_longest
from typing import TypeVar

from g2g_ngram import labels
from g2g_ngram.convert.model import Model
from g2g_ngram.convert.result import Candidate, Result, Token
from g2g_ngram.errors import InputError
from g2g_ngram.evaluate.changes import compare_models
from g2g_ngram.explain import Message, align_words, concordance, find_rules, letter_matrix
from g2g_ngram.explain import why_not as ask_why_not
from g2g_ngram.explain.queries.picks import PickWriter, Spot
from g2g_ngram.explain.views.serialize import as_json
from g2g_ngram.files.tables import Pair
from g2g_ngram.files.text import split_lines
from g2g_ngram.service import queries, shapes
from g2g_ngram.service.about import describe
from g2g_ngram.service.downloads import two_columns
from g2g_ngram.service.edits import checked_edits, edit_files, edited_model
from g2g_ngram.service.uploads import read_uploaded_pairs, read_uploaded_text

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
    return as_json(_explained(model, query))


def word(model: Model, query: queries.ExplainQuery) -> str:
    """Gives the token at `at`, or else the first, with its candidates described in plain words."""
    result = _explained(model, query)
    if not result.tokens:
        raise InputError("the text has no word there")
    token = result.tokens[0]
    described = [
        shapes.CandidateLabels(
            labels.kind_label(x.as_dict()),
            [labels.ngram_label(ngram.words, ngram.backed_off) for ngram in x.ngrams],
        )
        for x in token.candidates
    ]
    return as_json(shapes.ExplainedWord(token, result.styles, described))


def picks(model: Model, query: queries.PicksQuery) -> str:
    """Gives each picked word's dictionary form, and how its place writes that form."""
    writer = PickWriter(edited_model(model, query.edits), query.options())

    def written(pick: queries.SentPick) -> shapes.WrittenPick:
        spot = Spot(pick.before, pick.typed, pick.after)
        form = pick.word or (
            writer.dictionary_form(spot, pick.text) if pick.text else writer.own_word(spot)
        )
        return shapes.WrittenPick(form, writer.written(spot, form))

    return as_json(shapes.WrittenPicks(list(map(written, query.picks))))


def _explained(model: Model, query: queries.ExplainQuery) -> Result:
    edited, options = edited_model(model, query.edits), query.options()
    asked = edited.widened() if query.wide else edited
    if query.at is None:
        return asked.explain(query.text, options=options)
    start, excerpt = query.excerpt()
    result = asked.explain(excerpt, options=options)
    tokens = [
        replace(_moved(token, start), candidates=tuple(_moved(x, start) for x in token.candidates))
        for token in result.tokens
        if token.start <= query.at - start < token.end
    ]
    # Of the whole line, which `analyse` also checks to be one line.
    output = asked.analyse(query.text, options=options).output
    return replace(result, output=output, tokens=tokens)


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
    filters = query.model_dump(exclude={"edits"})
    return as_json(letter_matrix(edited_model(model, query.edits), **filters))


def uses(model: Model, query: queries.UsesQuery) -> str:
    """Counts the uses of a spelling in a text, and gives the first `limit` of them."""
    lines = zip_longest(split_lines(query.text), query.standards)
    messages = [Message(typed or "", standard) for typed, standard in lines]
    filters = query.model_dump(include={"typed", "standard", "context"})
    found = concordance(edited_model(model, query.edits), messages, **filters)
    first = list(islice(found, query.limit))
    for _ in found:  # It counts only what has been read.
        pass
    counts = [shapes.SpellingCount(*unit, times) for unit, times in found.counts.most_common()]
    return as_json(shapes.FoundUses(counts, found.unaligned, first))


def align(model: Model, query: queries.AlignQuery) -> str:
    """Aligns a typed word with a standard one."""
    return as_json(align_words(edited_model(model, query.edits), query.typed, query.standard))


def edits(model: Model, query: queries.Query) -> str:
    """Checks edits, and gives them as the text of a word list and of a rule table."""
    edited_model(model, query.edits)
    return as_json(edit_files(query.edits))


def check_edits(model: Model, query: queries.Query) -> str:
    """Gives each edit's `problem`, or else its `key`. Of two with one key, the later holds."""
    return as_json(checked_edits(model, query.edits))


def pair_file(_model: Model, query: queries.PairsQuery) -> str:
    """Gives the text of a pair file, with a row for each standard text of each pair."""
    rows = ((pair.typed, standard) for pair in query.pairs for standard in pair.standards)
    return as_json(shapes.FileText(two_columns(x for x in rows if all(map(str.strip, x)))))


def text(_model: Model, query: queries.UploadQuery) -> str:
    """Reads a file of plain text."""
    return as_json(shapes.FileText(read_uploaded_text(query)))


def pairs(model: Model, query: queries.UploadQuery) -> str:
    """Reads a pair file."""
    found = read_uploaded_pairs(query, model.contents.alphabet.standard)
    rows = [{"typed": x.typed, "standards": x.standards, "line": x.line} for x in found]
    return as_json({"pairs": rows})


def changes(model: Model, query: queries.ChangesQuery) -> str:
    """Lists the pairs whose output the edits change, the worse ones first."""
    sent = [Pair(x.typed, x.standards, 1, x.line) for x in query.pairs]
    edited = edited_model(model, query.edits)
    return as_json(compare_models(model, edited, sent, options=query.options()))


def about(model: Model, _query: queries.Query) -> str:
    """Gives the model's names, directions and styles, and the options, limits and labels."""
    return as_json(describe(model))


def _moved(placed: Placed, by: int) -> Placed:
    return replace(placed, start=placed.start + by, end=placed.end + by)
