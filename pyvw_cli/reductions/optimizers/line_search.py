"""What --bfgs does between passes: evaluate the last step, take the next, and print vw's table.

The first pass finds the gradient and the second the curvature along it, which gives the first
step. Each later pass finds the gradient again, and its step is halved if the loss fell too little.
Under --hessian_on, and for conjugate gradient, a pass for the curvature precedes every step.
"""

from typing import NamedTuple

import numpy as np

from pyvw_cli.core import messages
from pyvw_cli.reductions.optimizers.lbfgs import History, Vector, dot, mix_fraction
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT, Optimizer
from pyvw_kernels.records.optimizers import (
    CURVATURE,
    DIRECTION,
    FIRST_DERIVATIVES,
    FIRST_GRADIENT,
    GRADIENT,
    SECOND_DERIVATIVES,
)
from pyvw_kernels.records.progress import Mean
from pyvw_kernels.records.table import Table

_MIN_DECREASE = 0.01  # of what the slope promised: Wolfe's first condition
_WIDEST_SCALES = 1e4  # the preconditioner's largest entry, over its smallest
_NO_DERIVATIVE = "Derivative 0 detected."
_NO_CURVATURE = (
    "Zero or negative curvature detected.\n"
    "the loss may be as low as rounding allows; if not, raise --l2 or rescale the features"
)


def slots_of(table: Table) -> Vector:
    """The part of the table that can be in use, with a row for each cell."""
    rows = table.rows_used + 1 if table.directory else table.row_count
    floats = np.frombuffer(table.weights.first(rows * table.row_size), np.float32)
    return floats.reshape(-1, table.slot_size)


def cells_in_use(slots: Vector, table: Table) -> np.ndarray:
    """In the order of their rows: that of a directory's places varies from run to run."""
    halves = slots.view(np.uint64)
    is_used = np.logical_or(halves[:, 0], halves[:, 1])
    if not table.directory:
        return np.flatnonzero(is_used)
    places = np.frombuffer(table.directory.bytes, np.uint32)
    first_cells = places[places > 0].astype(np.intp) * table.width
    cells = np.add.outer(first_cells, np.arange(table.width)).ravel()
    return cells[is_used[cells]]


class SearchSettings(NamedTuple):
    memory: int  # 0 for conjugate gradient
    threshold: float
    measures_curvature: bool  # before every step, and not only the first


class Prior(NamedTuple):
    """For each cell of the table."""

    precisions: Vector
    means: Vector


class LineSearch:
    """Made after the first pass. Its vectors cover only the cells in use, not the whole table."""

    def __init__(
        self, bfgs: Optimizer, settings: SearchSettings, prior: Prior | None, free_cells: range
    ) -> None:
        table, self._objective, self._settings = bfgs.parameters.table, bfgs.state, settings
        self._slots, self._history = slots_of(table), History(settings.memory)
        self._cells = cells_in_use(self._slots, table)
        self._weights = self._slots[self._cells, WEIGHT]
        self._prior = prior or Prior(
            *(np.broadcast_to(np.float32(x), len(self._slots)) for x in (bfgs.options.l2, 0))
        )
        self._precisions, self._means = (values[self._cells] for values in self._prior)
        self._penalties = np.where(np.isin(self._cells, free_cells), 0, self._precisions)
        self._gradient_phase = FIRST_GRADIENT if bfgs.saves_regularizer else GRADIENT

        self._loss, self._gradient = self._measure()
        times = 2 if prior else 1  # as vw counts them, which only shapes the first step
        self._scales = _preconditioner(self._seconds + times * self._precisions)
        self._origin, self._direction = self._weights, -self._scales * self._gradient
        self._step, sizes = 0.0, self._sizes(self._gradient)
        self._await_curvature([f" 1 {self._mean(self._loss)}", *sizes, "", "", ""])
        if self._precisions.any():
            # vw's later passes see only the penalty's curvature. Without one they see none, and
            # vw gives up; we keep the first pass's.
            self._scales = _preconditioner(self._precisions)

    def _await_curvature(self, row: list[str]) -> None:
        self._slots[self._cells, DIRECTION], self._row = self._direction, row
        self._objective.phase, self._objective.curvature = CURVATURE, 0

    def take_newton_step(self) -> str:
        """Along the direction. Like `take_step`, returns any reason to stop."""
        direction = self._direction
        curvature = self._objective.curvature + dot(self._precisions * direction, direction)
        slope = dot(self._gradient, direction)
        reason = _NO_DERIVATIVE if slope == 0 else "" if curvature > 0 else _NO_CURVATURE
        row = [*self._row, self._mean(curvature), self._length()]
        self._move(0 if reason else -slope / curvature, row)
        return reason

    def precisions(self) -> Vector:
        """For each cell of the table: the prior's, and the loss's curvature in the last pass."""
        precisions = np.array(self._prior.precisions)
        precisions[self._cells] += self._seconds
        return precisions

    def take_step(self, number: int, holdout: Mean | None) -> str:
        loss, gradient = self._measure()
        slope = dot(self._gradient, self._direction)
        wolfe1 = (loss - self._loss) / (self._step * slope)
        wolfe2 = dot(gradient, self._direction) / slope
        shown = f"h{holdout.total / holdout.weight:<10.5f}" if holdout else self._mean(loss)
        row = [
            f"{number:2} {shown}",
            *self._sizes(gradient),
            f" {wolfe1:<10f}",
            f"{wolfe2:f}",
            "",
            "",
        ]
        if np.isnan(wolfe1):
            _print(row)
            return _NO_DERIVATIVE
        if wolfe1 < _MIN_DECREASE or loss > self._loss:
            self._move(self._step / 2, [*row, "(revise x 0.5)"])
            return ""

        has_settled = abs((self._loss - loss) / self._loss) < self._settings.threshold
        is_curved = True
        if not self._settings.memory:
            share = mix_fraction(gradient, self._gradient, self._scales)
            self._direction, row[-2] = (
                share * self._direction - self._scales * gradient,
                f"{share:f}",
            )
        elif is_curved := self._history.add(
            self._weights - self._origin, gradient - self._gradient
        ):
            self._direction = self._history.direction(gradient, self._scales)
        else:
            self._direction = gradient
        self._origin, self._loss, self._gradient = self._weights, loss, gradient
        if not self._settings.measures_curvature:
            self._move(float(is_curved), [*row, self._length()])
        elif has_settled or not is_curved:
            _print(row)
        else:
            self._await_curvature(row[:-1])
        if has_settled:
            return (
                f"Termination condition reached in pass {number}: "
                f"decrease in loss less than {self._settings.threshold:.3%}.\n"
                "to go on, lower --termination"
            )
        return "" if is_curved else _NO_CURVATURE

    def _measure(self) -> tuple[np.float64, Vector]:
        """Take the pass's loss and gradient, with the penalty's, and clear them for the next."""
        pull = self._penalties * (self._weights - self._means)
        loss = self._objective.loss + dot(pull, self._weights - self._means) / 2
        if self._objective.phase == FIRST_GRADIENT:
            self._seconds = self._slots[self._cells, SECOND_DERIVATIVES]
            self._slots[self._cells, SECOND_DERIVATIVES] = 0
            self._weight, self._objective.weight = self._objective.weight, 0
        gradient = self._slots[self._cells, FIRST_DERIVATIVES] + pull
        self._slots[self._cells, FIRST_DERIVATIVES] = self._objective.loss = 0
        return loss, gradient

    def _move(self, step: float, row: list[str]) -> None:
        self._step, self._objective.phase = step, self._gradient_phase
        self._weights = self._origin + np.float32(step) * self._direction
        self._slots[self._cells, WEIGHT] = self._weights
        _print([*row, f"{step:.5f}"])

    def _mean(self, total: float) -> str:
        return f"{total / np.float64(self._weight):<10.5f}"

    def _sizes(self, gradient: Vector) -> tuple[str, str]:
        plain, scaled = dot(gradient, gradient), dot(gradient, gradient * self._scales)
        return self._mean(plain / self._weight), self._mean(scaled)

    def _length(self) -> str:
        return f"{dot(self._direction, self._direction):.5f}"


def _preconditioner(curvatures: Vector) -> Vector:
    return np.minimum(1 / curvatures, _WIDEST_SCALES / curvatures.max(initial=1e-30))


def _print(row: list[str]) -> None:
    messages.report("\t".join([*(cell.ljust(10) for cell in row[:-1]), row[-1]]))
