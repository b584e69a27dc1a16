"""Labels and predictions that other programs saved: with a header, an index or several columns."""

import csv
import itertools
import re
from dataclasses import dataclass, field

from pyvw_cli.core.errors import DataError
from pyvw_cli.tools.evaluation.task import SCORED_CLASS, number_in

SAMPLE_LINES = 20
_MAX_NOTE_LINES = 5  # above a header

_LABEL_TITLE = re.compile(
    r"(?i)(?:y|true|ground|gold|actual)[ _.-](?:true|test|truth|label|class|value)s?"
    r"|labels?|truth|targets?|actual|gold|class(?:es)?|category|expected"
)
_PREDICTION_TITLE = re.compile(
    r"(?i)(?:[a-z]+[ _.-])?(?:preds?|predicted|predictions?|guess|scores?|proba?|probability)"
    r"|pred(?:icted)?[ _.-][a-z]+|y_?hat|ypred|output"
)
_ID_TITLE = re.compile(r"(?i:(?:\w+[ _.-])?id|tag)|[A-Z]?[a-z]+I[dD]")
_INDEX_TITLE = re.compile(r"(?i)|index|row|unnamed: 0")
_PROBABILITY_PREFIX = "probability_"
_CLASS_PREFIX = re.compile(r"(?i)(?:p|proba?|probability|pred|score)(?:[_. ]|(?=\d))")
_SUM_SLACK = 0.02


def is_title(text: str) -> bool:
    """Whether people give this name to a column of labels or predictions."""
    return bool(_LABEL_TITLE.fullmatch(text) or _PREDICTION_TITLE.fullmatch(text))


@dataclass
class ColumnLayout:
    """How to turn a table's rows into the lines of a vw file or of -p."""

    delimiter: str | None  # None for blanks
    width: int
    columns: list[int]  # several for a score of each class
    header: list[str] = field(default_factory=list)  # of those columns
    skipped_lines: int = 0  # the header and any notes above it, while still to come
    id_column: int | None = None
    could_be_tagged: bool = False  # two numbers, which may be a prediction and its tag

    def rewrite(self, text: bytes, name: str, first_line: int, *, are_labels: bool) -> bytes:
        """Returns a line for each line, so that errors name the right one."""
        rows = [_cells(line, self.delimiter) for line in lines_of(text)]
        for place, row in enumerate(rows):
            if self.skipped_lines and any(row):
                rows[place], self.skipped_lines = [], self.skipped_lines - 1
            elif any(row) and len(row) != self.width:
                raise DataError(
                    f"{name}:{first_line + place}: {len(row)} columns, where the first rows have "
                    f"{self.width}\nis the file whole?"
                )
        lines = (self._line(row, are_labels) if any(row) else "" for row in rows)
        return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")

    def _line(self, row: list[str], are_labels: bool) -> str:
        tag = "" if self.id_column is None else _word(row[self.id_column])
        if len(self.columns) > 1:
            scores = (f"{place}:{row[column]}" for place, column in enumerate(self.columns))
            return f"{' '.join(scores)} {tag}"
        value = _word(row[self.columns[0]])
        return f"{value} '{tag}|" if are_labels else f"{value or 'NA'} {tag}"


def is_id_title(text: str) -> bool:
    return bool(_ID_TITLE.fullmatch(text))


def lines_of(text: bytes) -> list[str]:
    return [
        line.decode(errors="surrogateescape").removeprefix("\ufeff") for line in text.splitlines()
    ]


def has_lone_header(lines: list[str]) -> bool:
    """Whether the first line can only be a header above one column. One word could be a class."""
    if len(lines) < 2 or "|" in lines[0] or any(map(_is_number, lines[0].split())):
        return False
    firsts = [line.split()[0] for line in lines[1:]]
    if lines[0].startswith("#"):  # as NumPy writes it
        return all(map(_is_number, firsts))
    if all(map(SCORED_CLASS.fullmatch, firsts)):
        return is_title(lines[0].strip())
    is_one_column = all(len(line.split()) == 1 for line in lines[1:])
    is_plausible = is_title(lines[0].strip()) or all(map(_is_number, firsts))
    return len(lines[0].split()) > 1 and is_one_column and is_plausible


def find_layout(lines: list[str], *, are_labels: bool) -> ColumnLayout | None:
    """From a file's first lines that are not blank. None for a vw file and the output of -p."""
    if not lines or any("|" in line for line in lines):
        return None
    for start in range(_MAX_NOTE_LINES + 1):
        layout = _table_layout([line for line in lines[start:] if line.strip(",;")], are_labels)
        if layout and (not start or (layout.skipped_lines and layout.delimiter)):
            layout.skipped_lines += sum(bool(line.strip(",;")) for line in lines[:start])
            return layout
    return None


def _table_layout(lines: list[str], are_labels: bool) -> ColumnLayout | None:
    if not lines:
        return None
    delimiter = next((mark for mark in "\t;," if all(mark in line for line in lines)), None)
    rows = [_cells(line, delimiter) for line in [lines[0].removeprefix("# "), *lines[1:]]]
    width = len(rows[-1])
    if width == 1 and all(re.fullmatch(r'\s*(".*"|\[.*\])\s*', line) for line in lines):
        return ColumnLayout(",", 1, [0])
    if width == len(rows[0]) + 1 > 2:  # R gives its row names no title
        rows[0].insert(0, "")
    if width < 2 or any(len(row) != width for row in rows):
        return None
    is_marked = lines[0].startswith(("# ", '"')) and not lines[-1].startswith(("#", '"'))
    has_header = (is_marked and all(map(_is_number, rows[-1]))) or _is_header(rows[0], rows[1:])
    header, body = (rows[0], rows[1:]) if has_header else ([], rows)
    is_blank = delimiter in (None, "\t")
    if not has_header and are_labels and is_blank:
        return None  # a label and its weight
    if not has_header and delimiter == "," and all(map(_is_whole, itertools.chain(*body))):
        return None  # decimal commas, or sets of classes
    layout = ColumnLayout(delimiter, width, [], skipped_lines=int(has_header))
    columns = [at for at in range(width) if any(row[at] for row in body)]
    if _INDEX_TITLE.fullmatch(header[0]) if header else _is_index(body, is_blank):
        columns = [at for at in columns if at]
    if ids := [at for at in columns if header and is_id_title(header[at])]:
        layout.id_column = columns.pop(columns.index(ids[0]))
    layout.columns = columns = _chosen(columns, header, are_labels)
    layout.header = _class_titles([header[at] for at in columns]) if header else []
    cells = [[row[at] for at in columns] for row in body]
    are_numbers = all(map(_is_number, itertools.chain(*cells)))
    if len(columns) == 1 and (are_numbers or delimiter):
        return layout
    if are_labels or not are_numbers or not columns:
        return None
    if len(columns) == 2 and not header:
        firsts, seconds = (all(_is_whole(row[at]) for row in cells) for at in (0, 1))
        if is_blank and seconds and not (firsts and _sum_to_one(cells)):
            return None  # tags that are numbers
        layout.could_be_tagged = not _sum_to_one(cells)
    return layout


def _cells(line: str, delimiter: str | None) -> list[str]:
    line = line.strip(" []")  # as NumPy prints an array
    if delimiter is None:
        return [cell.strip('"') for cell in line.split()]
    if '"' in line:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise DataError(f"a row of the table cannot be read: {error}") from None
    else:
        cells = line.split(delimiter)
    if delimiter == ";":  # which is used where decimals have a comma
        return [re.sub(r"^(-?\d+),(\d)", r"\1.\2", cell.strip()) for cell in cells]
    return [cell.strip() for cell in cells]


def _word(cell: str) -> str:
    """Spelled as the converters spell a label or a tag."""
    if _is_number(cell):
        return cell.replace(" ", "")
    return re.sub(r"[ \t|]|^['#]", lambda mark: f"%{ord(mark[0]):02X}", cell)


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None or cell.lower().lstrip("-") == "nan"


def _is_whole(cell: str) -> bool:
    return cell.removeprefix("-").isdigit()


def _sum_to_one(rows: list[list[str]]) -> bool:
    values = [[number_in(cell) or 0.0 for cell in row] for row in rows]
    return all(min(row, default=0) >= 0 and abs(sum(row) - 1) <= _SUM_SLACK for row in values)


def _is_header(first: list[str], body: list[list[str]]) -> bool:
    if not body:
        return False
    for title, cells in zip(first, zip(*body, strict=True), strict=True):
        is_named = is_title(title) and title not in cells
        if is_named or (not _is_number(title) and all(map(_is_number, cells))):
            return True
    # Numbered classes above their scores. But 0 and 1 could be scores too: the row count decides.
    first, body = list(filter(None, first)), [list(filter(None, row)) for row in body]
    are_classes = all(map(_is_whole, first)) and len(set(first)) == len(first)
    return are_classes and not _sum_to_one([first]) and _sum_to_one(body)


def _is_index(rows: list[list[str]], is_blank: bool) -> bool:
    """Whether the first column numbers the rows."""
    firsts, rest = [row[0] for row in rows], [row[1:] for row in rows]
    if not all(map(_is_whole, firsts)) or _sum_to_one(rows):
        return False
    if len(rest[0]) > 1 and _sum_to_one(rest):
        return True
    counts = ([str(start + row) for row in range(len(rows))] for start in (0, 1))
    could_be_tags = is_blank and all(map(_is_whole, itertools.chain(*rest)))
    return len(rows) > 2 and firsts in counts and not could_be_tags


def _chosen(columns: list[int], header: list[str], are_labels: bool) -> list[int]:
    """The columns that the header singles out, or else all."""
    if not header:
        return columns
    probabilities = [at for at in columns if header[at].startswith(_PROBABILITY_PREFIX)]
    if len(probabilities) > 1 and not are_labels:
        return probabilities
    title = _LABEL_TITLE if are_labels else _PREDICTION_TITLE
    named = [at for at in columns if title.fullmatch(header[at])]
    return named if len(named) == 1 else columns


def _class_titles(titles: list[str]) -> list[str]:
    """Without a prefix such as `prob_` or `p`, if they all have it."""
    prefixes = {match and match[0] for match in map(_CLASS_PREFIX.match, titles)}
    prefix = (prefixes.pop() or "") if len(prefixes) == 1 else ""
    return [_word(title.removeprefix(prefix)) for title in titles]
