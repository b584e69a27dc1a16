"""How a delimited file is laid out, from its first rows: the delimiter, the header, the columns."""

import contextlib
import csv
import re
from collections import Counter
from typing import NamedTuple

from pyvw_cli.readers.tables.rows import ReadOptions, name_key

DELIMITERS = "\t;|,"
ALIGNED = " +"  # as a delimiter: any run of spaces
HEAD_ROWS = 200
_SNIFFED_ROWS = 25
_QUOTED = re.compile(rb'(?<![^\t;|, \r\n])"(?:[^"]|"")*+"?')
_NOTE = re.compile(
    r"(?i)# |//|(note|source|copyright|(export|generat|download)ed)(:| on| by| from) "
)
NAME = re.compile(r"(?i)(?!(n/?a|nan|null|none|tbd|unknown|missing)$)[^\W\d]")
NUMBER = re.compile(r"[-+$€£]?[0-9]*[.,]?[0-9][-0-9.,:/ eE+%]*")


def sniff_delimiter(head: bytes, options: ReadOptions) -> str | None:
    # Left in, the quotes and apostrophes of ordinary prose mislead the sniffer.
    lines = _QUOTED.sub(b'"', head[: 1 << 18]).splitlines()
    if len(lines) < 2:  # a title's quote was never closed
        lines = head[: 1 << 18].splitlines()
    lines = lines[:HEAD_ROWS] if len(head) < 1 << 18 else lines[:-1][:HEAD_ROWS] or lines
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith(b"# ")] or lines
    # The later half: a title above the header has another shape.
    later = lines if len(lines) < 4 else lines[len(lines) // 2 :][-_SNIFFED_ROWS:]
    found = None
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    for sample in (later, later[1:], [line.rstrip(DELIMITERS.encode()) for line in later]):
        with contextlib.suppress(csv.Error):
            shapes = (re.sub(rb"[^\t;|,]+", b"x", line) for line in sample)
            found = found or sniffer.sniff(b"\n".join(shapes).decode(), DELIMITERS).delimiter
    found = found and _in_header(found, lines, len(later))
    if lines and options.allow_spaces and not (found and found.encode() in lines[0]):
        return _spaces(lines, lines if found else later, options) or found
    return found


def _in_header(found: str, lines: list[bytes], row_count: int) -> str:
    """Another delimiter, if it parts the rows as evenly, and also a header that lacks this one."""
    for other in DELIMITERS.replace(found, ""):
        mark = other.encode()
        count = lines[-1].count(mark)
        uneven = (at for at, line in enumerate(lines) if line.count(mark) != count)
        even = lines[max(uneven, default=-1) + 1 :]
        # A space after the mark is the sign of a title.
        is_header = found.encode() not in even[0] and mark + b" " not in even[0]
        if count and len(even) > row_count and is_header:
            return other
    return found


def _spaces(lines: list[bytes], rows: list[bytes], options: ReadOptions) -> str | None:
    """Spaces part the cells only if they do so evenly, and the rows are not just short phrases."""
    header = lines[0].decode(errors="replace")
    expected = set(map(name_key, [*options.expected, "label"]))
    if name_key(header) in expected:
        return None
    is_named = len(header.split()) > 1 and expected.intersection(map(name_key, header.split()))
    for delimiter, split in ((ALIGNED, None), (" ", " ")):
        first, *others = (row.decode(errors="replace").split(split) for row in rows)
        widths = {len(row) for row in others or [first]}
        if len(widths) > 1 or min(widths) < 2 or min(widths) - len(first) not in (0, 1):
            continue
        columns = zip(*others or [first], strict=True)
        has_values = any(all(c == '"' or NUMBER.fullmatch(c) for c in cells) for cells in columns)
        is_table = is_named or has_values or (min(widths) > 2 and len(others) > 1)
        if is_table and (len(header.split()) > 1 or rows is not lines):
            return delimiter
    return ALIGNED if is_named and not any(map(lines[-1].count, DELIMITERS.encode())) else None


class Layout(NamedTuple):
    header_index: int
    header: list[str]  # with an empty name for a column that has none
    width: int  # of the usual row, which may end in empty cells that are no columns


def find_layout(rows: list[list[str]], options: ReadOptions, has_strays: bool) -> Layout:
    """`rows` have trimmed cells, and some are filled. `has_strays`: a text may hold a comma."""
    filled = [at for at, row in enumerate(rows) if any(row)]
    if options.no_header:
        width = len(rows[filled[0]])
        return Layout(filled[0], [""] * width, width)
    later = [rows[at] for at in filled[len(filled) // 2 :]]
    width = Counter(map(len, reversed(later))).most_common(1)[0][0]
    at = _header_index(rows, filled, width, options)
    header, data = rows[at], [row for row in rows[at + 1 :] if any(row)]
    if data and _have_row_names(header, data, has_strays):
        return Layout(at, ["", *header], width)
    if width < len(header) and not any(header[width:]):
        return Layout(at, header[:width], width)
    is_padded = width > len(header) and not any(any(row[len(header) :]) for row in data)
    return Layout(at, header, width if is_padded else len(header))


def _have_row_names(header: list[str], data: list[list[str]], has_strays: bool) -> bool:
    """R's write.table leaves them out of the header. A stray comma in each row looks the same."""
    if any(len(row) != len(header) + 1 for row in data) or not any(row[-1] for row in data):
        return False
    names = [row[0] for row in data]
    if len(set(names)) < len(names) or not all(names):
        return False
    if not has_strays:
        return True
    if all(name.isdecimal() and len(name) < 12 for name in names):
        return names[0] != "0" and names == sorted(names, key=int) and len(names) > 1
    return len(names) > 2 and not any(map(NUMBER.fullmatch, names))


def _header_index(
    rows: list[list[str]], filled: list[int], width: int, options: ReadOptions
) -> int:
    """The first row with all the expected names, or else the first that is no note."""
    expected = set(map(name_key, options.expected or ["label"]))
    later = [rows[at] for at in filled[len(filled) // 2 :] if len(rows[at]) == width]
    filled_width = max(place for row in later for place, cell in enumerate(row, 1) if cell)
    numeric = [
        place
        for place, cells in enumerate(zip(*later[-8:], strict=True))
        if any(cells) and all(map(NUMBER.fullmatch, filter(None, cells)))
    ]

    def named(at: int) -> int:
        return len(expected.intersection(name_key(cell) for cell in rows[at] if len(cell) < 200))

    def fits(at: int) -> bool:
        return len(rows[at]) >= filled_width and not any(rows[at][width:])

    def is_data(at: int) -> bool:
        if not numeric or not fits(at) or rows[at][0].startswith("#"):
            return False
        others = (row for row in later if row != rows[at])
        if any(a and a == b for row in others for a, b in zip(row, rows[at], strict=False)):
            return True
        return 2 * sum(bool(NAME.match(rows[at][place])) for place in numeric) < len(numeric)

    def is_note(at: int) -> bool:
        row = rows[at]
        is_apart = at + 1 < len(rows) and not any(rows[at + 1])
        if _NOTE.match(row[0]) or (is_apart and (numeric or not fits(at))):
            return True
        # With no numbers to tell data from names, skipping the header would go unnoticed.
        is_prose = row[0].startswith("#") or ": " in row[0] or row[-1].endswith((".", ":"))
        has_number = any(re.search(r"\b[0-9]", cell) for cell in row)
        return bool(numeric) and (not fits(at) or is_prose or has_number)

    # The default label's name proves less than the user's: it may also be a cell.
    start = next((at for at in filled if all(rows[at][1:width]) and len(rows[at]) > 1), 0)
    end = next((at for at in filled if at > start and is_data(at)), len(rows))
    top = [at for at in filled if at < end]
    complete = (at for at in (filled if options.expected else top) if named(at) == len(expected))
    first = next(complete, None)
    if first is not None and width > 1:
        above = (at for at in filled if at < first)
        if options.expected or numeric or all(not fits(at) or _is_phrase(rows[at]) for at in above):
            return first if fits(first) else next(filter(fits, complete), first)
    # A title has a cell or two. Names of groups of columns may stand just above the real header.
    wide = [at for at in filled if sum(map(bool, rows[at])) > min(2, width - 1) or named(at)]
    if options.expected and any(map(named, wide[: min(2, width)])):
        return max(wide[:2], key=named)
    candidates = [at for at in wide if at < end and width > 1]
    for at in candidates[:-1]:
        if not is_note(at):
            return at
    return candidates[-1] if candidates and numeric else next(iter(wide), filled[0])


def _is_phrase(row: list[str]) -> bool:
    return any(len(cell.split()) > 2 for cell in row)
