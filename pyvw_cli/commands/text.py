"""`pyvw text`."""

import re
from typing import Any

import click

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output, check_outputs, would_replace
from pyvw_cli.core.native import loader
from pyvw_cli.tools.converting.options import comma_lists, shared_options

_MAX_NGRAM = 16


def _pattern(_context: Any, _option: Any, text: str | None) -> re.Pattern[str] | None:
    try:
        return None if text is None else re.compile(text)
    except re.error as error:
        raise click.BadParameter(str(error)) from error


def _sizes(_context: Any, _option: Any, text: str | None) -> range | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d+)(?:[-,](\d+))?", text)
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]) <= _MAX_NGRAM:
        raise click.BadParameter(f"give a size or a range such as 3-5, up to {_MAX_NGRAM}")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@click.command("text")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--label", metavar="COLUMN", help="The label column.  [default: label]")
@click.option(
    "--text",
    "texts",
    metavar="COLUMNS",
    multiple=True,
    callback=comma_lists,
    help="The text columns. Each becomes a namespace.  [default: text]",
)
@shared_options("json", "jsonl", "csv", "tsv", "parquet", "lines")
@click.option(
    "--classes",
    metavar="FOLDERS",
    multiple=True,
    callback=comma_lists,
    help="Read only these class folders.",
)
@click.option(
    "--token-pattern",
    "pattern",
    metavar="REGEX",
    callback=_pattern,
    help="Tokens are its matches in the lower-cased text.",
)
@click.option(
    "--min-length", type=click.IntRange(1), default=1, metavar="N", help="Drop shorter tokens."
)
@click.option("--drop-punctuation", is_flag=True, help="Drop punctuation and symbols.")
@click.option("--drop-numbers", is_flag=True, help="Drop tokens of digits alone.")
@click.option("--strip-html", is_flag=True, help="Drop tags and scripts, and resolve entities.")
@click.option("--stop-words", metavar="LANG|FILE", help="Drop the words on this list.")
@click.option(
    "--keep-negations", is_flag=True, help="Keep negations such as 'not' despite --stop-words."
)
@click.option("--stem", metavar="LANG", help="Cut words to their Snowball stems.")
@click.option("--lemmatize", metavar="LANG", help="Replace words by their dictionary forms.")
@click.option(
    "--char-ngrams",
    metavar="N[-M]",
    callback=_sizes,
    help="Write each word's character n-grams in its place.",
)
@click.option("--across-words", is_flag=True, help="Let character n-grams span words.")
def command(sources: tuple[str, ...], output: str, **given: Any) -> None:
    """Convert a corpus to vw lines, one for each document.

    A SOURCE is a JSON, CSV, TSV or Parquet file, a file with a document on each line, or a
    folder with a subfolder for each class. Files may be compressed. The default is standard input.
    """
    from pyvw_cli.readers.tables.documents import check_outside
    from pyvw_cli.readers.tables.formats import open_table
    from pyvw_cli.readers.tables.rows import NoRowsError, ReadOptions, note
    from pyvw_cli.tools.converting.labels import LabelFormatter
    from pyvw_cli.tools.text.convert import CorpusColumns, convert

    sources = sources or ("-",)
    tokeniser = _tokeniser(given)
    for source in sources:
        check_outside("--output", output, source)
    check_outputs({"--output": output}, [*sources, given["stop_words"]])
    roles = CorpusColumns(
        texts=given["texts"] or ["text"],
        label=given["label"] or "label",
        label_is_required=bool(given["label"] or given["positive"]),
        tag=given["tag"],
    )
    reading = ReadOptions(
        **{name: given[name] for name in ReadOptions._fields if name in given},
        expected=[roles.label, *roles.texts],
        allow_documents=True,
    )
    labels = LabelFormatter(given["positive"])
    loader.load("convert.cells", "convert.words")
    has_rows = False
    with Output(output, durable=False) as lines:
        for source in sources:
            try:
                for block in convert(open_table(source, reading), roles, labels, tokeniser):
                    lines.write(block)
                has_rows = True
            except NoRowsError as error:
                if would_replace(output):
                    raise
                note(str(error))
        if has_rows:
            labels.check_positives()
    labels.report()


def _tokeniser(given: dict[str, Any]) -> Any:
    from pyvw_cli.tools.text import languages
    from pyvw_cli.tools.text.tokens import Tokeniser, TokenOptions

    if given["stem"] and given["lemmatize"]:
        raise UsageError("choose --stem or --lemmatize, not both")
    if given["keep_negations"] and not given["stop_words"]:
        raise UsageError("--keep-negations needs --stop-words")
    if given["across_words"] and not given["char_ngrams"]:
        raise UsageError("--across-words needs --char-ngrams")
    chosen = {name: given[name] for name in TokenOptions._fields if given.get(name)}
    if given["stop_words"]:
        chosen["stop_words"] = languages.stop_words(given["stop_words"], given["keep_negations"])
    if given["stem"]:
        chosen["base_form"] = languages.stemmer(given["stem"])
    if given["lemmatize"]:
        chosen["base_form"] = languages.lemmatiser(given["lemmatize"])
    return Tokeniser(TokenOptions(**chosen))
