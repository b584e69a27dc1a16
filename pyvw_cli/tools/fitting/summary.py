"""A fitted model in words, and as JSON."""

from typing import Any

from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.evaluation.report import metric_text
from pyvw_cli.tools.fitting.inputs.schema import Schema
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.model import FittedModel
from pyvw_cli.tools.table.decide import column_lines, convention_lines, listing
from pyvw_cli.tools.text_table import printable

_LISTED_CLASSES = 8


def decisions(schema: Schema, target: FitTarget) -> str:
    task, classes = target.task, target.classes
    if task == "binary":
        task += f"; the positive class is {classes[1]}, and the other {classes[0]}"
    elif classes:
        more = ", ..." * (len(classes) > _LISTED_CLASSES)
        task += f"; {len(classes):,} classes: {', '.join(classes[:_LISTED_CLASSES])}{more}"
    texts = [schema.names[at] for at in schema.text_columns]
    inputs = schema.plan.inputs
    blanks = [
        f"{excerpt(word)} in {column.name}" for column in inputs for word in column.placeholders
    ]
    lines: dict[str, Any] = {
        "label": [schema.label],
        "task": [task],
        "weight": [schema.plan.weight],
        "text": texts,
    }
    missing = {"read as missing": [*map(excerpt, schema.missing), *blanks]}
    return listing(
        lines
        | column_lines(schema.plan)
        | schema.left_out
        | missing
        | convention_lines(schema.plan)
    )


def findings(model: FittedModel, top: int = 10) -> str:
    report, target = model.report, model.target
    rows = f"{report['rows']:,}"
    if report["unused_rows"]:
        rows += f"; {report['unused_rows']:,} with no label or no weight left out"
    held = f"{'the latest ' * report['is_by_time']}{report['validation_rows']:,} held-out rows"
    if report["searched_rows"] < report["rows"]:
        rows += f"; searched on {report['searched_rows']:,}"
    columns = [f"{name} {share:.0%}" for name, share in report["columns"].items() if share >= 0.005]
    lines: dict[str, Any] = {"rows": [rows]}
    blend = [f"{share:4.0%} {text}" for share, text in report["blend"]]
    if target.task == "binary" and model.offsets.any():
        lines["threshold"] = [f"{_threshold(model):.3g}"]
    lines["important columns"] = columns[:top] if len(model.schema.names) > 1 else []
    for name, words in list(report["words"].items())[: max(top, 2)]:
        lines[f"words for {printable(name)}"] = words[:top]
    score = (
        f"validation {report['metric']}: {metric_text(report['validation'])} on {held}; "
        f"a constant baseline gets {metric_text(report['baseline'])}"
    )
    leaks = [
        f"warning: the column {excerpt(name)} gives the label away; "
        "if new rows will not have it, use --drop"
        for name in report["leaks"]
    ]
    return "\n".join(["blend:", *blend, listing(lines), *leaks, score])


def _threshold(model: FittedModel) -> float:
    return float(model.target.expected(-model.offsets)[0])


def as_json(model: FittedModel) -> dict[str, Any]:
    schema, target = model.schema, model.target
    return {
        "kind": "fitted model",
        "label": schema.label,
        "task": target.task,
        "classes": target.classes,
        "inputs": {column.name: column.kind for column in schema.plan.inputs},
        "left_out": [name for names in schema.left_out.values() for name in names],
        "features": sum(encoder.feature_count for encoder in model.weights),
        **({"threshold": _threshold(model)} if target.task == "binary" else {}),
        **model.report,
    }
