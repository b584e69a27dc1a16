"""What each column and each word adds to a row's score."""

import re
from collections import defaultdict
from urllib.parse import unquote

import numpy as np

from pyvw_cli.readers.tables.arrow import Column
from pyvw_cli.tools.fitting.encoders.grams import Grams
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.model import FittedModel

_LISTED, _MAX_CELL = 5, 40
_ROWS_AT_ONCE = 500


def spelled(token: str) -> str:
    """Without the tokeniser's escapes."""
    return token[1:] if re.fullmatch("#[0-9]+", token) else unquote(token)


def column_shares(model: FittedModel, frame: Frame, outputs: np.ndarray) -> np.ndarray:
    """A row for each input column: what it adds to each row's output, beyond the usual.

    The words of a text are not in it.
    """
    columns = model.binner.columns(model.schema)
    by_code = np.zeros((len(columns), frame.size))
    for encoder, weights in model.in_use().items():
        encoder.attribute(model.binner(frame), weights, outputs, by_code)
    shares = np.zeros((len(model.schema.names), frame.size))
    np.add.at(shares, columns, by_code)
    return shares


def word_shares(
    model: FittedModel, frame: Frame, outputs: np.ndarray
) -> list[defaultdict[str, float]]:
    """For each row, what each word adds to its output. An n-gram's words share its part."""
    found = [defaultdict[str, float](float) for _ in range(frame.size)]
    for text, tokens in enumerate(frame.texts):
        rows: list[list[str]] = [line.split(" ") if line else [] for line in tokens.to_pylist()]
        firsts = np.cumsum([0, *map(len, rows)])
        shares = np.zeros(firsts[-1])
        for encoder, weights in model.in_use().items():
            if isinstance(encoder, Grams) and encoder.text == text:
                shares += encoder.attribute_tokens(tokens, firsts, weights, outputs)
        for words, first, totals in zip(rows, firsts, found, strict=False):
            for word, share in zip(words, shares[first : first + len(words)].tolist(), strict=True):
                totals[word] += share
    return found


def explanations(
    model: FittedModel, frame: Frame, cells: list[Column], scores: np.ndarray, answers: np.ndarray
) -> list[str]:
    """Each row's largest contributions: to its class's log-odds, or to its amount."""
    task, texts = model.target.task, []
    outputs = answers if task == "multiclass" else scores.argmax(axis=1)
    factors = 2.0 * answers - 1 if task == "binary" else np.full(frame.size, model.target.deviation)
    for start in range(0, frame.size, _ROWS_AT_ONCE):
        rows, part = slice(start, start + _ROWS_AT_ONCE), frame.part(start, start + _ROWS_AT_ONCE)
        shares, values = (
            column_shares(model, part, outputs[rows]).T,
            [c[rows].to_pylist() for c in cells],
        )
        for row, words in enumerate(word_shares(model, part, outputs[rows])):
            parts = [
                (f"'{spelled(w)}'", words[w])
                for w in sorted(words, key=lambda w: -abs(words[w]))[:_LISTED]
            ]
            for at in np.argsort(-np.abs(shares[row]))[:_LISTED]:
                cell = " ".join(values[at][row].split())[:_MAX_CELL]
                parts.append((f"{model.schema.names[at]}={cell}", shares[row, at]))
            largest = sorted(parts, key=lambda part: -abs(part[1]))[:_LISTED]
            factor = factors[start + row]
            texts.append(
                "; ".join(f"{name} ({share * factor:+.3g})" for name, share in largest if share)
            )
    return texts
