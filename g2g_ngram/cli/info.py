"""`g2g info`."""

import json
from collections.abc import Iterator

import click

from g2g_ngram.cli.options import json_option, load_model, model_option
from g2g_ngram.cli.terminal import printable
from g2g_ngram.errors import ModelError
from g2g_ngram.files.output import replacing_file
from g2g_ngram.model.arpa import arpa_lines
from g2g_ngram.model.folder import MANIFEST, REINSTALL, Manifest


def summary_lines(manifest: Manifest) -> Iterator[str]:
    rules, language = manifest["rules"], manifest["language_model"]
    yield (
        f"Word pairs  {rules['word_pairs']:,} used, {rules['set_aside']:,} set aside, "
        f"{rules['foreign_or_abbreviated']:,} foreign or abbreviated"
        + " (all made from the mapping)"
        * rules.get("made_by_mapping", False)
    )
    yield (
        f"Rules       {rules['rules']:,} over {rules['units']:,} units, "
        f"and {rules['word_rules']:,} for whole words"
    )
    if styles := manifest["styles"]:
        yield "Styles      " + ", ".join(f"{name} {share:.0%}" for name, share in styles.items())
    yield f"Lexicon     {language['words']:,} words, from a corpus of {language['corpus_words']:,}"
    yield "N-grams     " + " + ".join(f"{count:,}" for count in language["ngrams"])
    if tuning := manifest.get("tuning"):
        yield f"Tuned on    {tuning['words']:,} words of {tuning['on']}"
        yield f"Coverage    {tuning['coverage']:.1%} of those words are among the candidates"
        yield f"Accuracy    {tuning['accuracy']:.1%} come out right, case and punctuation aside"
    else:
        yield "Tuned on    nothing: the weights are the recipe's, and confidence is not calibrated"


def _description(path: str, manifest: Manifest) -> Iterator[str]:
    size = sum(file["bytes"] for file in manifest["files"].values())
    yield f"Model       {path} (format {manifest['g2g_format']}, {size / 1e6:.1f} MB)"
    yield "Converts    {typed} to {standard}".format(**manifest["names"])
    yield from summary_lines(manifest)
    yield "Sources"
    for source in manifest["sources"]:
        yield f"  {source['role']}: {source['files']}"
        yield from (f"    {source[name]}" for name in ("credit", "licence") if source[name])


@click.command("info")
@model_option
@json_option
@click.option(
    "--verify", is_flag=True, expose_value=False, help="Check every file, as any load does."
)
@click.option("--arpa", metavar="OUT", help="Write the word model as an ARPA file.")
def command(model_path: str | None, as_json: bool, arpa: str | None) -> None:
    """Show a model's size, sources and licences."""
    model = load_model(model_path)
    folder = model.folder
    if arpa:
        with replacing_file(arpa) as file:
            file.writelines(arpa_lines(folder.arrays(), model.contents.vocabulary))
    elif as_json:
        click.echo(json.dumps(folder.manifest, ensure_ascii=False, indent=1))
    else:
        try:
            click.echo("\n".join(map(printable, _description(folder.path, folder.manifest))))
        except (LookupError, TypeError, ValueError, AttributeError):
            raise ModelError(f"{folder.file(MANIFEST)}: is damaged; {REINSTALL}") from None
