"""Limited-memory BFGS (Nocedal, 1980): a search direction from the last few steps."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def dot(a: Vector, b: Vector) -> np.float64:
    """In double precision, and without BLAS, whose sums depend on its threads."""
    return np.einsum("i,i->", a, b, dtype=np.float64)


def mix_fraction(gradient: Vector, previous: Vector, scales: Vector) -> np.float32:
    """The old direction's share in a conjugate one (Polak and Ribiere, 1969), never below 0."""
    share = dot(gradient * scales, gradient - previous) / dot(previous * scales, previous)
    return np.float32(share if share > 0 else 0)


class History:
    def __init__(self, length: int) -> None:
        self._steps: deque[tuple[Vector, Vector, np.float64]] = deque(maxlen=length)

    def add(self, move: Vector, change: Vector) -> bool:
        """Note how a move changed the gradient. Returns False if that shows no curvature."""
        curvature = dot(move, change)
        if curvature > 0:
            self._steps.append((move, change, curvature))
        return bool(curvature > 0)

    def direction(self, gradient: Vector, scales: Vector) -> Vector:
        """The two-loop recursion. `scales` is the inverse Hessian's diagonal, up to a factor."""
        direction, shares = -gradient, []
        for move, change, curvature in reversed(self._steps):
            shares.append(dot(move, direction) / curvature)
            direction -= np.float32(shares[-1]) * change
        _, change, curvature = self._steps[-1]
        direction *= np.float32(curvature / dot(change, change * scales)) * scales
        for move, change, curvature in self._steps:
            direction += np.float32(shares.pop() - dot(change, direction) / curvature) * move
        return direction
