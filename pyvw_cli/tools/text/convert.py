"""Converting each source of a corpus."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import map_cells, text_of
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader, name_key, note
from pyvw_cli.tools.converting.labels import LabelFormatter, label_words, line_start
from pyvw_cli.tools.converting.lines import LinePart, join, word
from pyvw_cli.tools.text.tokens import Tokeniser


class CorpusColumns(NamedTuple):
    """The columns, as the user named them."""

    texts: Sequence[str]
    label: str
    label_is_required: bool
    tag: str | None


def convert(
    table: TableReader, roles: CorpusColumns, labels: LabelFormatter, tokeniser: Tokeniser
) -> Iterator[memoryview]:
    """The table's vw lines, many at a time."""
    namespaces = {word(name_key(name)): table.column(name) for name in roles.texts}
    label = table.optional(roles.label)
    if roles.label_is_required and not label:
        table.column(roles.label)
    tag = roles.tag and (table.optional(roles.tag) or table.column(roles.tag))
    table.required = list(namespaces.values())
    table.single_valued = [*table.required, *filter(None, [tag])]
    filled = set(table.names)

    def lines(batch: RecordBatch) -> memoryview:
        filled.update(name for name, cells in batch.columns.items() if text_of(cells))
        parts = line_start(None, None, batch.columns[tag] if tag else None)
        if label:
            with batch.naming(label):
                words = label_words(labels.spell(batch.columns[label]))
            parts.insert(0, LinePart("", map_cells(words, lambda word: word and word + " ")))
        for at, (namespace, column) in enumerate(namespaces.items()):
            bar = " |" if at else "|"
            parts += LinePart(bar + namespace), LinePart(" ", tokeniser(batch.columns[column]))
        return text_of(join([*parts, LinePart("\n")], batch.size))

    yield from map_in_order(lines, table.batches(filter(None, [label, tag, *namespaces.values()])))
    if tag and tag not in filled:
        table.column(tag)
    if label not in filled:
        if roles.label_is_required:
            table.column(roles.label)
        note(f"{table.source} has no column '{roles.label}', so its rows have no label")
