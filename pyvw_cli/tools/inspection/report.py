"""A summary of data or of a model, as readable text."""

import textwrap
from collections.abc import Iterator
from typing import Any

from pyvw_cli.options.declared import DECLARED
from pyvw_cli.tools.text_table import amount, printable, text_table

_MAX_CLASSES = 50
_WIDTH = 100
_CROWDED = 0.25


def as_text(summary: dict[str, Any]) -> str:
    parts = _data if summary["kind"] == "data" else _model if "fill" in summary else _rows
    return "\n\n".join(parts(summary))


def shown_classes(summary: dict[str, Any], count: int) -> list[str]:
    """The classes that have features listed, or the largest of them, in their own order."""
    names = list(summary.get("frequent_features") or summary.get("strongest_features", ()))
    if summary["kind"] == "model" or "classes" not in summary:
        return names[:count]
    largest = set(sorted(names, key=lambda name: -summary["classes"][name]["rows"])[:count])
    return [name for name in names if name in largest]


def _data(summary: dict[str, Any]) -> Iterator[str]:
    yield text_table(_data_facts(summary), left=2)
    if classes := summary.get("classes"):
        labelled = summary["rows"] - summary["unlabelled_rows"]
        width = 4 if summary["weight"] != summary["rows"] else 3
        rows = [
            ["cheapest class" if summary["task"] == "costs" else "class", "rows", "share", "weight"]
        ]
        for name in shown_classes(summary, _MAX_CLASSES):
            count, weight = classes[name]["rows"], classes[name]["weight"]
            rows.append([name, amount(count), f"{count / labelled:.1%}", amount(weight)])
        yield text_table(row[:width] for row in rows) + _rest(len(classes))
    rows = [["namespace", "rows", "features", "distinct"]]
    for space in summary["namespaces"]:
        names = ", ".join(name or "(unnamed)" for name in space["names"]) or space["letter"]
        rows.append([names, amount(space["rows"]), amount(space["features"]), _distinct(space)])
    if summary["features"]:
        yield text_table(rows)
        title = "most frequent features"
        title += " (counts may be a little low)" * (not summary["frequencies_are_exact"])
        yield _features(summary, title, "frequent_features", "{count:,}")


def _data_facts(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    rows, lengths = amount(summary["rows"]), summary["row_length"]
    if summary["weight"] != summary["rows"]:
        rows += f"; total weight {amount(summary['weight'])}"
    if summary["unlabelled_rows"]:
        rows += f"; {summary['unlabelled_rows']:,} unlabelled"
    yield "rows", rows
    if summary["task"]:
        yield "task", summary["task"]
    if summary["bad_lines"]:
        yield "bad lines", amount(summary["bad_lines"])
    if "classes" in summary:
        order = "; the rows are sorted by label, so train with --shuffle"
        yield "classes", amount(len(summary["classes"])) + order * summary["sorted_by_label"]
    if "label" in summary and len(summary.get("classes", ())) not in range(1, _MAX_CLASSES + 1):
        yield "labels", "from {min:g} to {max:g}; mean {mean:g}".format(**summary["label"])
    if "text_labels" in summary:
        yield "labels not numbers", "{rows:,}, such as {first!r}".format(**summary["text_labels"])
    yield "features", amount(summary["features"])
    if summary["missing_values"]:
        yield "missing values", amount(summary["missing_values"])
    spread = "from {min:,} to {max:,}; mean {mean:,.1f}, median {median:,}, 99% up to {p99:,}"
    yield "features a row", spread.format(**lengths)
    yield "distinct features", _distinct(summary)
    yield "they call for", _advice(summary, DECLARED["bit_precision"].default, "the default")


def _model(summary: dict[str, Any]) -> Iterator[str]:
    facts = [("written by", summary["written_by"]), ("options", summary["options"])]
    if summary["examples"]:
        facts.append(("examples learned", amount(summary["examples"])))
    used = "{fill:.1%} full: {used_rows:,} of {table_rows:,} rows in use".format(**summary)
    facts += [("table", used), ("nonzero weights", amount(summary["nonzero_weights"]))]
    facts.append(("they call for", _advice(summary, summary["bits"], "its")))
    yield text_table(facts, left=2)
    if "strongest_features" in summary:
        caveat = " (features share rows in a table this full, so some names mislead)"
        title = "strongest features" + caveat * (summary["fill"] > _CROWDED)
        yield _features(summary, title, "strongest_features", "{weight:.3g}")


def _rows(summary: dict[str, Any]) -> Iterator[str]:
    facts = [("written by", summary["written_by"]), ("options", summary["options"])]
    facts.append(("table", "{table_rows:,} rows of {weights_per_feature:,}".format(**summary)))
    yield text_table(facts, left=2)
    if "strongest_features" in summary:
        title = "each topic's likeliest words, with their probabilities"
        title += " (by index; for their names, add the data with -d)" * (not summary["has_names"])
        yield _features(summary, title, "strongest_features", "{weight:.2g}")


def _advice(summary: dict[str, Any], bits: int, whose: str) -> str:
    advice = f"-b {summary['bits_needed']}"
    if summary["weights_per_feature"] > 1:
        advice += f", with {summary['weights_per_feature']:,} weights for each feature"
    return advice + f"; {whose} -b {bits} is enough" * (summary["bits_needed"] <= bits)


def _distinct(counted: dict[str, Any]) -> str:
    return "about " * (not counted["is_exact"]) + amount(counted["distinct_features"])


def _features(summary: dict[str, Any], title: str, key: str, number: str) -> str:
    names, lines = shown_classes(summary, _MAX_CLASSES), [title]
    width = min(max((len(printable(name)) for name in names), default=0), _WIDTH // 3)
    for name in names:
        # A no-break space keeps each number on the line of its feature.
        items = (f"{printable(f['name'])}\xa0({number.format(**f)})" for f in summary[key][name])
        wrapper = textwrap.TextWrapper(
            _WIDTH,
            initial_indent=f"  {printable(name):<{width}}  ",
            subsequent_indent=" " * (width + 4),
            break_long_words=False,
            break_on_hyphens=False,
        )
        lines.append(wrapper.fill(", ".join(items) or "none").replace("\xa0", " "))
    return "\n".join(lines) + _rest(len(summary[key]))


def _rest(classes: int) -> str:
    return f"\n({classes - _MAX_CLASSES:,} more classes in --json)" * (classes > _MAX_CLASSES)
