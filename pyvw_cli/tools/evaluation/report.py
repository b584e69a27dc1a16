"""An evaluation as a readable report, and as JSON."""

from typing import Any

from pyvw_cli.tools.evaluation.confusion import Confusion
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.text_table import amount, printable, text_table

METRIC_TITLES = {
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "f_beta": "F-beta",
    "auc": "ROC AUC",
    "average_precision": "average precision",
    "log_loss": "log loss",
    "rmse": "RMSE",
    "mae": "MAE",
    "r2": "R2",
}
_LIST_TITLES = {
    "cost": "cost",
    "regret": "cost above the lowest",
    "errors_per_row": "errors per row",
    "f1_micro": "F1, micro average",
    "f1_macro": "F1, macro average",
    "f1_weighted": "F1, weighted average",
}
_CONFUSED_PAIRS = 10
_MAX_CLASSES_IN_TABLE = 100
_MAX_CLASSES_IN_MATRIX = 30
_MAX_CLASSES_IN_JSON_MATRIX = 1000
_MATRIX_WIDTH_WITH_NAMES = 70


def as_text(evaluation: Evaluation) -> str:
    sections = [text_table(_assumptions(evaluation), left=2), _headline(evaluation)]
    if (confusion := evaluation.confusion) is not None:
        if evaluation.task != "binary":
            sections.append(_class_table(evaluation, confusion))
        if len(confusion.names) <= _MAX_CLASSES_IN_MATRIX:
            sections.append(_matrix(confusion))
        if len(confusion.names) > 2 and (pairs := confusion.most_confused(_CONFUSED_PAIRS)):
            rows = [(truth, predicted, amount(weight)) for truth, predicted, weight in pairs]
            heading = ("most confused: true", "predicted", "count")
            sections.append(text_table([heading, *rows], left=2))
    return "\n\n".join(sections)


def as_json(evaluation: Evaluation) -> dict[str, Any]:
    confusion = evaluation.confusion
    settings = {
        "task": evaluation.task,
        "predictions": evaluation.scale,
        "threshold": evaluation.threshold,
        "positive": confusion.names[1] if confusion and evaluation.task == "binary" else None,
        "beta": evaluation.beta,
        "rows": evaluation.rows,
        "weight": evaluation.weight,
        "left_out": evaluation.left_out,
    }
    result: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    result |= evaluation.metrics
    if confusion is not None:
        columns = confusion.class_scores(evaluation.beta) | {"support": confusion.support}
        result["classes"] = confusion.names
        result["per_class"] = {
            name: {score: float(values[index]) for score, values in columns.items()}
            for index, name in enumerate(confusion.names)
        }
        if len(confusion.names) <= _MAX_CLASSES_IN_JSON_MATRIX:
            result["confusion_matrix"] = confusion.matrix().tolist()
        result["most_confused"] = [
            {"true": truth, "predicted": predicted, "count": weight}
            for truth, predicted, weight in confusion.most_confused(_CONFUSED_PAIRS)
        ]
    return result


def metric_text(value: float | None) -> str:
    if value is None:
        return "undefined"
    return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e9 else f"{value:.3e}"


def _assumptions(evaluation: Evaluation) -> list[tuple[str, str]]:
    task, predictions = evaluation.task, str(evaluation.scale or "numbers")
    if (confusion := evaluation.confusion) is not None and task == "binary":
        task += f"; the positive class is {printable(confusion.names[1])}"
        if evaluation.scale != "classes":
            predictions += f"; positive above the threshold {evaluation.threshold:g}"
    elif confusion is not None:
        task += f"; {len(confusion.names):,} classes"
    rows = f"{evaluation.rows:,}"
    if evaluation.weight != evaluation.rows:
        rows += f"; total weight {amount(evaluation.weight)}"
    for reason, count in evaluation.left_out.items():
        rows += f"; {count:,} {reason} left out"
    lines = [("task", task), ("predictions", predictions), ("rows", rows)]
    return [*lines, ("scored", evaluation.source)] if evaluation.source else lines


def _title(metric: str, evaluation: Evaluation) -> str:
    return f"F{evaluation.beta:g}" if metric == "f_beta" else METRIC_TITLES[metric]


def _headline(evaluation: Evaluation) -> str:
    others = _LIST_TITLES if evaluation.confusion is None else {}
    return text_table(
        (others.get(metric) or _title(metric, evaluation), metric_text(value))
        for metric, value in evaluation.metrics.items()
        if metric in METRIC_TITLES or metric in others
    )


def _class_table(evaluation: Evaluation, confusion: Confusion) -> str:
    scores = confusion.class_scores(evaluation.beta)
    rows = [["class", *(_title(score, evaluation) for score in scores), "support"]]
    for index in confusion.largest_classes(_MAX_CLASSES_IN_TABLE).tolist():
        values = (f"{column[index]:.4f}" for column in scores.values())
        rows.append([confusion.names[index], *values, amount(confusion.support[index])])
    hidden = len(confusion.names) - _MAX_CLASSES_IN_TABLE
    rows.append([f"({hidden:,} more in --json)" if hidden > 0 else "", *[""] * (len(scores) + 1)])
    for average in ("micro", "macro", "weighted"):
        values = (f"{evaluation.metrics[f'{score}_{average}']:.4f}" for score in scores)
        rows.append([f"{average} average", *values, amount(confusion.support.sum())])
    return text_table(rows)


def _matrix(confusion: Confusion) -> str:
    headings = names = confusion.names
    is_wide = sum(len(name) + 2 for name in names) > _MATRIX_WIDTH_WITH_NAMES
    if is_wide and max(map(len, names)) > 4:
        headings = [f"#{number}" for number in range(1, len(names) + 1)]
        names = [f"{heading:<3} {name}" for heading, name in zip(headings, names, strict=True)]
    cells = ([amount(cell) if cell else "." for cell in row] for row in confusion.matrix())
    rows = ([name, *row] for name, row in zip(names, cells, strict=True))
    return text_table([["true \\ predicted", *headings], *rows])
