"""Validates candidates, and chooses the ones to blend."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from pyvw_cli.core import messages
from pyvw_cli.core.machine import core_count
from pyvw_cli.tools.fitting.search.blending import Blend, fit_blend
from pyvw_cli.tools.fitting.search.candidate import Candidate, Dataset, Deadline, Fold

T = TypeVar("T")
R = TypeVar("R")

_MAX_THREADS = 4  # each holds a model
_MAX_MEMBERS = 4
_MIN_GAIN = 0.001  # of the loss, for one more member
_GAIN_A_MICROSECOND = 0.01  # and for the time that it adds to a prediction
_MAX_NANOSECONDS, _CHEAP = 550, 150  # for each output; past that, only cheap members are added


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


def choose(
    data: Dataset, held: HeldOut, families: list[list[Member]]
) -> tuple[list[Member], Blend]:
    """Each candidate at its best number of steps, and of those, one after another while it pays."""

    def blend_of(members: list[Member], start: Blend | None) -> Blend:
        scores = [member.scores for member in members]
        return fit_blend(data.target, scores, held.dense, held.importance, start)

    def cost(member: Member) -> float:
        return member.candidate.cost(member.steps) / data.target.outputs

    def price(member: Member) -> float:
        return _GAIN_A_MICROSECOND * cost(member) / 1000

    def best_of(family: list[Member]) -> tuple[Member, Blend]:
        blends: list[Blend] = []
        for member in family:
            blends.append(blend_of([member], blends[-1] if blends else None))
        pairs = zip(family, blends, strict=True)
        return min(
            pairs, key=lambda pair: (pair[1].slopes[0] <= 0, pair[1].loss * (1 + price(pair[0])))
        )

    singles = in_parallel("calibrating", best_of, families)
    first, blend = min(singles, key=lambda pair: (pair[1].slopes[0] <= 0, pair[1].loss))
    members, rest = [first], [member for member, _ in singles if member is not first]
    while len(members) < _MAX_MEMBERS:
        room = _MAX_NANOSECONDS - sum(map(cost, members))
        if not (rest := [member for member in rest if cost(member) <= max(room, _CHEAP)]):
            break
        blends = in_parallel("blending", lambda member: blend_of([*members, member], blend), rest)  # noqa: B023
        gains = [
            (1 - new.loss / (blend.loss + 1e-12) - price(member)) * (new.slopes > 0).all()
            for member, new in zip(rest, blends, strict=True)
        ]
        best = int(np.argmax(gains))
        if gains[best] < _MIN_GAIN:
            break
        members.append(rest.pop(best))
        blend = blends[best]
    return members, blend
