"""Validates candidates, and chooses the ones to blend."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from pyvw_cli.core import messages
from pyvw_cli.core.machine import core_count
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.search.blending import Blend, fit_blend, loss
from pyvw_cli.tools.fitting.search.candidate import Candidate, Dataset, Deadline, Fold

T = TypeVar("T")
R = TypeVar("R")

_MAX_THREADS = 4  # each holds a model
_MAX_MEMBERS = 4
_MIN_GAIN = 0.001  # of the loss, for one more member
_GAIN_A_MICROSECOND = 0.01  # and for the time that it adds to a prediction
_MAX_NANOSECONDS, _CHEAP = 750, 150  # for each output; past that, only cheap members are added


class Member(NamedTuple):
    candidate: Candidate
    steps: int
    scores: np.ndarray  # of the folds' validation rows


class HeldOut(NamedTuple):
    """The folds' validation rows."""

    truths: np.ndarray
    dense: np.ndarray
    importance: np.ndarray

    @staticmethod
    def of(data: Dataset, folds: list[Fold]) -> "HeldOut":
        rows = np.concatenate([fold.validation for fold in folds])
        return HeldOut(
            data.truths[rows], data.target.dense(data.truths[rows]), data.importance[rows]
        )

    def take(self, rows: np.ndarray) -> "HeldOut":
        return HeldOut(*(column[rows] for column in self))

    def halves(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each half of the rows, with the other."""
        even, odd = (np.arange(first, len(self.truths), 2) for first in (0, 1))
        return [(even, odd), (odd, even)]


def in_parallel(title: str, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """With a progress bar on a terminal."""
    threads = ThreadPoolExecutor(min(core_count(), _MAX_THREADS), initializer=messages.inheritor())
    try:
        hidden = None if messages.is_informing() else True
        return list(tqdm(threads.map(work, items), title, len(items), leave=False, disable=hidden))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def validate(
    candidates: list[Candidate], folds: list[Fold], deadline: Deadline
) -> list[list[Member]]:
    """For each candidate that ran, as the first always does: a member for each count of steps."""

    def run(job: tuple[Candidate, Fold]) -> dict[int, np.ndarray]:
        is_late = deadline.has_passed() and job[0] is not candidates[0]
        return {} if is_late else job[0].validate(job[1], deadline)

    results = iter(in_parallel("searching", run, [(c, fold) for c in candidates for fold in folds]))
    families = []
    for candidate in candidates:
        runs = [next(results) for _ in folds]
        if all(runs):
            # A fold that stopped early keeps its last scores, up to where most folds stopped.
            reach = sorted(map(max, runs))[len(runs) // 2]
            family = []
            for steps in sorted({steps for own in runs for steps in own if steps <= reach}):
                scores = [own[max(done for done in own if done <= steps)] for own in runs]
                family.append(Member(candidate, steps, np.concatenate(scores)))
            families.append(family)
    return families


def _cost(member: Member) -> float:
    """In nanoseconds a row, for each output."""
    return member.candidate.cost(member.steps) / member.scores.shape[1]


def _price(member: Member) -> float:
    return _GAIN_A_MICROSECOND * _cost(member) / 1000


class Blender(NamedTuple):
    target: FitTarget
    held: HeldOut
    # For amounts over time: the latest rows' drift would bend a free blend, and be learned too.
    is_average: bool = False

    def __call__(self, scores: list[np.ndarray], start: Blend | None = None) -> Blend:
        target, (_, dense, importance) = self.target, self.held
        blend = fit_blend(target, scores, dense, importance, start)
        if self.is_average and (blend.slopes > 0).all():
            blend = Blend(blend.slopes / blend.slopes.sum(), 0, 0)
            return blend._replace(loss=loss(target, blend(scores), dense, importance))
        return blend

    def best_of(self, family: list[Member]) -> tuple[Member, Blend]:
        """At its best number of steps. Scores that point the wrong way have an endless loss."""
        blends: list[Blend] = []
        for member in family:
            blend = self([member.scores], blends[-1] if blends else None)
            blends.append(blend if blend.slopes[0] > 0 else Blend(np.ones(1), 0, math.inf))
        pairs = zip(family, blends, strict=True)
        return min(pairs, key=lambda pair: pair[1].loss * (1 + _price(pair[0])))

    def choose(
        self, families: list[list[Member]], prior: np.ndarray
    ) -> tuple[list[Member], Blend] | None:
        """The best candidate, and then others while it pays. None if no one beats the prior."""
        singles = in_parallel("calibrating", self.best_of, families)
        first, blend = min(singles, key=lambda pair: pair[1].loss)
        constant = np.broadcast_to(prior.astype(np.float32), self.held.dense.shape)
        # Scores that vary only by chance would be scaled up, and vary otherwise once retrained.
        chance, to_beat = 1 / len(constant), loss(self.target, constant, *self.held[1:])
        if blend.loss > to_beat - chance:
            return None
        rest = [one for one, own in singles if one is not first and own.loss < to_beat - 3 * chance]
        members = [first]
        while len(members) < _MAX_MEMBERS:
            room = max(_MAX_NANOSECONDS - sum(map(_cost, members)), _CHEAP)
            rest = [member for member in rest if _cost(member) <= room]
            gain, best, better = self._best_addition(members, blend, rest)
            if gain < _MIN_GAIN:
                break
            members, blend = [*members, rest.pop(best)], better
        return members, blend

    def _best_addition(
        self, members: list[Member], blend: Blend, rest: list[Member]
    ) -> tuple[float, int, Blend]:
        def add(at: int) -> tuple[float, int, Blend]:
            new = self([member.scores for member in (*members, rest[at])], blend)
            gain = 1 - new.loss / (blend.loss + 1e-12) - _price(rest[at])
            return gain if (new.slopes > 0).all() else 0, at, new

        trials = in_parallel("blending", add, range(len(rest)))
        return max(trials, key=lambda trial: trial[0], default=(0, 0, blend))

    def cross_fitted(self, members: list[Member], blend: Blend) -> np.ndarray:
        """The blend's scores, with each half of the rows blended as suits the other half."""
        scores = np.empty_like(self.held.dense)
        for own, other in self.held.halves():
            half = self._replace(held=self.held.take(other))(
                [m.scores[other] for m in members], blend
            )
            scores[own] = half([member.scores[own] for member in members])
        return scores
