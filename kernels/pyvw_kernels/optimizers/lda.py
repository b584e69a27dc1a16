"""Online variational Bayes for latent Dirichlet allocation (Hoffman, Blei and Bach, 2010).

A row holds a word's lambda for each topic, less the prior rho. A document's topics depend only on
the lambdas from before its minibatch, so each is answered at once and none is kept.
"""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline, onward, routine
from pyvw_kernels.lang.lanes import LANES, floats, lane_numbers, larger, load_floats, places
from pyvw_kernels.lang.special import digamma, exp_digamma, log, log_gamma
from pyvw_kernels.lang.vectors import (
    Vector,
    lane,
    magnitude,
    prefetch,
    select,
    shuffler,
    store,
    total,
)
from pyvw_kernels.records.factors import LdaState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.randomness import advanced, uniform

_MIN_PROBABILITY = 1e-10  # as in vw
_MIN_LAMBDA = 1e-20  # smaller ones would decay into denormals, which are slow
_MAX_ITERATIONS = 10_000
_evens, _odds = shuffler([0, 2, 8, 10, 4, 6, 12, 14]), shuffler([1, 3, 9, 11, 5, 7, 13, 15])
_lows, _highs = shuffler([0, 1, 2, 3, 8, 9, 10, 11]), shuffler([4, 5, 6, 7, 12, 13, 14, 15])


@export
def predict(lda: LdaState, ec: Instance) -> None:
    _infer(lda, ec)


@export
def learn(lda: LdaState, ec: Instance) -> None:
    size, word_count = ec.table.row_size, _infer(lda, ec)
    for word in range(word_count):
        sums = onward(lda.statistics, lda.words[word] * size)
        share = lda.counts[word] / lda.likelihoods[word]
        for at in range(0, size, LANES):
            store(sums, at, load_floats(sums, at) + load_floats(lda.thetas, at) * share)
    lda.document_count += 1
    if lda.document_count == lda.minibatch:
        _end_minibatch(lda, ec.table)


@routine
def _infer(lda: LdaState, ec: Instance) -> int:
    """The E step. Predicts gamma, and the loss for each word. Returns the different words."""
    size, word_count = ec.table.row_size, _collect_words(lda, ec)
    for at in range(0, size, LANES):
        store(lda.gammas, at, _of_topics(lda, at, floats(1)))
    gamma_sum = f32(lda.topics)
    for _ in range(_MAX_ITERATIONS):
        log_norm = digamma(floats(gamma_sum))
        for at in range(0, size, LANES):
            store(lda.thetas, at, _expected(lda, at, load_floats(lda.gammas, at), log_norm))
            store(lda.sums, at, floats(0))
        for first in range(0, word_count, LANES):
            _assign_words(lda, first, size)
        gammas, changes = floats(0), floats(0)
        for at in range(0, size, LANES):
            gamma = load_floats(lda.sums, at) * load_floats(lda.thetas, at)
            gamma += load_floats(lda.alphas, at)
            changes += magnitude(gamma - load_floats(lda.gammas, at))
            gammas += gamma
            store(lda.gammas, at, gamma)
        gamma_sum = total(gammas)
        if not total(changes) > lda.epsilon * gamma_sum:
            break
    for topic in range(lda.topics):
        ec.scores[topic] = lda.gammas[topic]
    ec.count, ec.prediction = lda.topics, _loss(lda, word_count, size, gamma_sum)
    return word_count


@inline
def _of_topics(lda: LdaState, at: int, values: Vector) -> Vector:
    return select(lane_numbers() < lda.topics - at, values, 0)


@inline
def _expected(lda: LdaState, at: int, parameters: Vector, log_norm: Vector) -> Vector:
    """exp(E[log p]) under a Dirichlet distribution."""
    return _of_topics(lda, at, larger(exp_digamma(parameters, log_norm), floats(_MIN_PROBABILITY)))


@inline
def _pair_sums(a: Vector, b: Vector) -> Vector:
    return _evens(a, b) + _odds(a, b)


@inline
def _assign_words(lda: LdaState, first: int, size: int) -> None:
    """Share out eight words among the topics."""
    where = places(lda.words, first, size, 0)
    a = b = c = d = e = f = g = h = floats(0)
    for at in range(0, size, LANES):
        betas, theta = onward(lda.betas, at), load_floats(lda.thetas, at)
        a += load_floats(betas, where[0]) * theta
        b += load_floats(betas, where[1]) * theta
        c += load_floats(betas, where[2]) * theta
        d += load_floats(betas, where[3]) * theta
        e += load_floats(betas, where[4]) * theta
        f += load_floats(betas, where[5]) * theta
        g += load_floats(betas, where[6]) * theta
        h += load_floats(betas, where[7]) * theta
    low = _pair_sums(_pair_sums(a, b), _pair_sums(c, d))
    high = _pair_sums(_pair_sums(e, f), _pair_sums(g, h))
    likelihoods = _lows(low, high) + _highs(low, high)
    likelihoods = select(likelihoods == 0, 1, likelihoods)  # in the padding
    store(lda.likelihoods, first, likelihoods)
    shares = load_floats(lda.counts, first) / likelihoods
    for at in range(0, size, LANES):
        betas, even, odd = onward(lda.betas, at), floats(0), floats(0)
        for member in range(LANES):
            even, odd = odd, even + load_floats(betas, where[member]) * lane(shares, member)
        store(lda.sums, at, load_floats(lda.sums, at) + (even + odd))


@inline
def _loss(lda: LdaState, word_count: int, size: int, gamma_sum: float) -> float:
    """The document's part of the variational bound, negated, for each of its words."""
    bound, lengths, log_norm = floats(0), floats(0), digamma(floats(gamma_sum))
    for first in range(0, word_count, LANES):
        counts = load_floats(lda.counts, first)
        bound += counts * log(load_floats(lda.likelihoods, first))
        lengths += counts
    for at in range(0, size, LANES):
        gamma = load_floats(lda.gammas, at)
        pull = (load_floats(lda.alphas, at) - gamma) * (digamma(gamma) - log_norm)
        bound += _of_topics(lda, at, pull + log_gamma(gamma))
    whole = total(bound) + lda.prior_bound - lane(log_gamma(floats(gamma_sum)), 0)
    return -whole / total(lengths) if word_count else f32(0)


@inline
def _collect_words(lda: LdaState, ec: Instance) -> int:
    block, count = ec.block, 0
    start, stop = block.starts[ec.line], block.starts[ec.line + 1]
    known = lda.entry_count
    for at in range(start, stop):
        row, value = block.rows[at], block.values[at]
        if value != 0:
            if not lda.entries[row]:
                lda.entries[row] = lda.entry_count = lda.entry_count + 1
                lda.entry_rows[lda.entry_count] = row
                prefetch(lda.row_log_decays, row)
                prefetch(ec.table.weights, row * ec.table.row_size)
            entry = lda.entries[row]
            if not lda.word_of_entry[entry]:
                lda.words[count], lda.counts[count] = entry, 0
                lda.word_of_entry[entry] = count = count + 1
            lda.counts[lda.word_of_entry[entry] - 1] += value
    for entry in range(known + 1, lda.entry_count + 1):
        _expect_word(lda, ec.table, entry)
    for word in range(count):
        lda.word_of_entry[lda.words[word]] = 0
    for word in range(count, count + LANES):
        lda.words[word], lda.counts[word] = 0, 0
    return count


@inline
def _expect_word(lda: LdaState, table: Table, entry: int) -> None:
    row, size = lda.entry_rows[entry], table.row_size
    decay = _missed_decay(lda, row)
    for at in range(0, size, LANES):
        lambdas = load_floats(table.weights, row * size + at) * decay + lda.rho
        log_norms = load_floats(lda.log_norms, at)
        store(lda.betas, entry * size + at, _expected(lda, at, lambdas, log_norms))


@inline
def _missed_decay(lda: LdaState, row: int) -> float:
    missed = f32(lda.log_decay - lda.row_log_decays[row])
    return math.exp(max(missed, f32(-40))) if missed else f32(1)


@routine
def _end_minibatch(lda: LdaState, table: Table) -> None:
    """The M step: move toward the lambdas of a corpus made of copies of this minibatch."""
    size, document_count = table.row_size, lda.document_count
    lda.document_count = 0
    if not lda.entry_count:
        return
    lda.time += 1
    rate = min(lda.rate * lda.time**-lda.power_t, 1 - 1e-12)
    scale = f32(rate * lda.documents / document_count)
    lda.log_decay += math.log(1 - rate)
    for at in range(0, size, LANES):
        store(lda.sums, at, floats(0))
    for entry in range(1, lda.entry_count + 1):
        row, own = lda.entry_rows[entry], entry * size
        lambdas, decay = onward(table.weights, row * size), _missed_decay(lda, row)
        lda.row_log_decays[row], lda.entries[row] = lda.log_decay, 0
        for at in range(0, size, LANES):
            counts = load_floats(lda.statistics, own + at) * load_floats(lda.betas, own + at)
            counts *= scale
            moved = load_floats(lambdas, at) * decay + counts
            store(lambdas, at, larger(moved, floats(_MIN_LAMBDA)))
            store(lda.sums, at, load_floats(lda.sums, at) + counts)
            store(lda.statistics, own + at, floats(0))
    lda.entry_count = 0
    for topic in range(lda.topics):
        lda.totals[topic] = lda.totals[topic] * (1 - rate) + lda.sums[topic]
    _set_norms(lda, table)


@inline
def _set_norms(lda: LdaState, table: Table) -> None:
    for topic in range(table.row_size):
        lda.log_norms[topic] = lda.totals[topic] + f64(lda.rho) * table.row_count
    for at in range(0, table.row_size, LANES):
        store(lda.log_norms, at, digamma(load_floats(lda.log_norms, at)))


@export
def end_pass(lda: LdaState, table: Table) -> None:
    if lda.document_count:
        _end_minibatch(lda, table)


@export
def apply_decay(lda: LdaState, table: Table) -> None:
    """Bring every row up to date."""
    size = table.row_size
    for row in range(table.row_count):
        decay, lda.row_log_decays[row] = _missed_decay(lda, row), lda.log_decay
        for at in range(row * size, (row + 1) * size, LANES):
            lambdas = load_floats(table.weights, at) * decay
            store(table.weights, at, larger(lambdas, floats(_MIN_LAMBDA)))


@export
def sum_topics(lda: LdaState, table: Table) -> None:
    size, totals = table.row_size, lda.totals
    for first in range(0, table.row_count, 64):  # few enough rows to sum as floats
        for at in range(0, size, LANES):
            sums = floats(0)
            for row in range(first, min(first + 64, table.row_count)):
                sums += load_floats(table.weights, row * size + at)
            for member in range(LANES):
                totals[at + member] += lane(sums, member)
    _set_norms(lda, table)


@export
def randomize(lda: LdaState, table: Table, vw_stride: int) -> None:
    """vw's start: one more than an exponential variable, seeded by the row's index."""
    size, scale = table.row_size, f32(200 * lda.documents / lda.topics / table.row_count)
    for first in range(0, table.row_count, 64):
        stop = min(first + 64, table.row_count)
        for row in range(first, stop):
            state = row * vw_stride
            for topic in range(lda.topics):
                state = advanced(state)
                table.weights[row * size + topic] = uniform(state)
                state += 1
        for at in range(first * size, stop * size, LANES):
            store(table.weights, at, (1 - log(load_floats(table.weights, at) + 1e-6)) * scale)
