"""The state of the learners that keep a row of factors for each feature."""

from pyvw_kernels.memory import F32, F64, I64, U32, Record, Ref, Span
from pyvw_kernels.records.stack import SharedData

NEGATIVE_COUNT = 100  # a fault of the parser


class LdaState(Record):
    """Vectors over the topics are padded with zeros to `Table.row_size`."""

    topics: I64
    minibatch: I64
    rate: F64
    power_t: F64
    documents: F64  # in the whole corpus
    rho: F32
    epsilon: F32
    prior_bound: F32  # the part of a document's bound that depends only on alpha
    alphas: Span[F32]

    time: F64  # minibatches so far
    # Every update shrinks all rows, but a row catches up only when it is next used.
    log_decay: F64
    row_log_decays: Span[F64]
    totals: Span[F64]  # of each topic, over all rows
    log_norms: Span[F32]  # digamma of those, with the prior

    # The minibatch at hand. Each of its words has an entry, counted from 1.
    document_count: I64
    entry_count: I64
    entries: Span[U32]  # by row
    entry_rows: Span[U32]
    betas: Span[F32]  # for each entry, exp(E[log beta])
    statistics: Span[F32]  # its expected counts, still to be multiplied by that

    # The document at hand, with each word once.
    word_of_entry: Span[U32]  # counted from 1
    words: Span[U32]
    counts: Span[F32]
    likelihoods: Span[F32]
    gammas: Span[F32]
    thetas: Span[F32]  # exp(E[log theta])
    sums: Span[F32]


class MinibatchProgress(Record):
    """vw prints a progress row only after a minibatch, with its first document's features."""

    size: I64
    count: I64
    pass_count: I64
    first_features: I64


class Factorization(Record):
    shared: Ref[SharedData]
    rank: I64
    is_training: I64
    rate: F32
    power_t: F32
    l2: F32
    pairs: Span[U32]  # two namespaces for each
    sums: Span[F32]  # scratch: for each of those, its features' factors times their values
