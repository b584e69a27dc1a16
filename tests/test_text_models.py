"""The options for text models, against scikit-learn and plain NumPy."""

import json

import mmh3
import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB

from corpus import class_flags, corpus, probabilities, raw_scores, write_rows, written_labels
from pyvw_cli.reductions.optimizers.bayes import BIAS_SCALE, FIRST_GRADIENTS
from support import DATASETS, REVIEWS, environment, needs_datasets, pyvw

pytestmark = pytest.mark.usefixtures("empty_folder")
CLASSES = pytest.mark.parametrize("classes", [2, 5])


def split(classes, weights=None, rows=60):
    """Writes train.vw and test.vw. Some words are in the second only."""
    (train, labels), (test, test_labels) = corpus(rows, classes), corpus(40, classes, seed=1)
    assert (test[:, train.sum(axis=0) == 0] > 0).any()
    write_rows("train.vw", train, written_labels(labels, classes), weights)
    write_rows("test.vw", test, written_labels(test_labels, classes))
    return train, labels, test


def vectorised(train, test, **settings):
    vectoriser = CountVectorizer(analyzer=lambda row: np.repeat(range(len(row)), row), **settings)
    return vectoriser.fit_transform(train).toarray(), vectoriser.transform(test).toarray()


def tfidf(train, test):
    transformer = TfidfTransformer(sublinear_tf=True).fit(train)
    return transformer.transform(train).toarray(), transformer.transform(test).toarray()


def with_constant(rows):
    return np.hstack([rows, np.ones((len(rows), 1))])


FEATURES = pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("--presence", {"binary": True}),
        ("--min_df 3 --max_df 0.5", {"min_df": 3, "max_df": 0.5}),
        ("--tfidf", {}),
        ("--tfidf --presence --min_df 0.05", {"binary": True, "min_df": 0.05}),
    ],
)


@FEATURES
def test_the_learner_sees_scikit_learns_features(flags, settings):
    train, labels, test = split(2)
    train, test = vectorised(train, test, **settings)
    train, test = tfidf(train, test) if "--tfidf" in flags else (train, test)
    plain = "--sgd -l 0.1 --power_t 0 --loss_function logistic --no_shuffle --passes 1"
    pyvw("train.vw", *flags.split(), *plain.split(), "-f", "model")
    weights = np.zeros(train.shape[1] + 1)
    for row, label in zip(with_constant(train), labels, strict=True):
        weights += 0.1 * (label - expit(row @ weights)) * row
    assert raw_scores("test.vw")[:, 0] == pytest.approx(with_constant(test) @ weights, abs=1e-5)


@CLASSES
@pytest.mark.parametrize(
    ("flags", "settings"),
    [("", {}), ("--presence --min_df 2", {"binary": True, "min_df": 2}), ("--tfidf", {})],
)
def test_naive_bayes_is_scikit_learns(classes, flags, settings):
    weights = np.random.default_rng(0).choice([0.5, 1, 3], 60)
    train, labels, test = split(classes, weights)
    train, test = vectorised(train, test, **settings)
    train, test = tfidf(train, test) if "--tfidf" in flags else (train, test)
    flags = [*flags.split(), *class_flags(classes), "--smoothing", 0.3]
    pyvw("train.vw", "--naive_bayes", *flags, "-f", "model")
    expected = MultinomialNB(alpha=0.3).fit(train, labels, weights).predict_proba(test)
    assert probabilities("test.vw", classes) == pytest.approx(expected, abs=1e-5)


def test_counts_are_of_hashed_ngrams_and_leave_out_the_holdout():
    rows = [line.split() for line in REVIEWS.read_text().splitlines()[:200]]
    texts = [[word for word in row[1:] if word.isalpha()] for row in rows]
    with open("rows.vw", "w") as file:
        file.writelines(f"{r[0]} | {' '.join(t)}\n" for r, t in zip(rows, texts, strict=True))
    counts, constant_row = np.zeros((200, 256)), 11650396 % 256
    for row, text in zip(counts, texts, strict=True):
        words = np.array([mmh3.hash(word, signed=False) for word in text])
        places = np.append(words, words[:-1] * 27942141 + words[1:]) % 256
        np.add.at(row, places ^ (places == constant_row), 1)
    counts = counts[:, counts[:150].any(axis=0)]
    pyvw("rows.vw", "--naive_bayes", "--ngram", 2, "-b", 8, "--holdout_after", 150, "-f", "model")
    expected = MultinomialNB().fit(counts[:150], [int(row[0]) for row in rows[:150]])
    assert probabilities("rows.vw", 2) == pytest.approx(expected.predict_proba(counts), abs=1e-5)


def test_naive_bayes_ranks_classes_that_are_all_very_unlikely():
    pyvw("--oaa", 4, "--naive_bayes", "-f", "model", stdin="1 | a a b\n2 | b b c\n4 | c c a\n")
    found = pyvw("-t", "-i", "model", "-p", "-", stdin="| a:900\n| b:900\n| c:900\n").stdout
    assert found.split() == ["1", "2", "4"]


def test_multinomial_is_softmax_regression():
    train, labels, test = split(5)
    plain = "--sgd -l 0.02 --power_t 0 --no_shuffle"
    pyvw("train.vw", "--oaa", 5, "--multinomial", *plain.split(), "-f", "model")
    weights = np.zeros((train.shape[1] + 1, 5))
    for row, label in zip(with_constant(train), labels, strict=True):
        errors = np.eye(5)[label] - softmax(row @ weights)
        weights += 0.02 * np.outer(row, errors * (abs(errors) > expit(-9.2)))
    expected = softmax(with_constant(test) @ weights, axis=1)
    assert probabilities("test.vw", 5) == pytest.approx(expected, abs=1e-5)


def plain_nbsvm(train, is_own, importances, pull, rate):
    """One class's weights, the constant's last."""
    own, rest = (importances * is_own) @ train, (importances * ~is_own) @ train
    share = own.sum() / (own + rest).sum()

    def ratios(own, rest):
        return np.log((1 + own / (2 * share)) / (1 + rest / (2 * (1 - share))))

    learned, squares = np.zeros((2, train.shape[1] + 1))
    for row, label, importance in zip(train, is_own, importances, strict=True):
        left_out = ratios(own - importance * label * row, rest - importance * ~label * row)
        values, scales = with_constant(unit_length(row[None]))[0], np.append(left_out, BIAS_SCALE)
        slope = expit(values @ (learned + pull * np.append(left_out, 0))) - label
        if abs(slope) > 1e-3:
            gradient = slope * values * scales
            squares += importance * gradient**2
            learned -= importance * rate * scales * gradient / np.sqrt(squares + FIRST_GRADIENTS)
    return learned + pull * np.append(ratios(own, rest), 0)


def unit_length(rows):
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)


@CLASSES
def test_nbsvm_is_its_plain_twin(classes):
    importances = np.random.default_rng(0).choice([0.5, 1, 3], 60)
    train, labels, test = split(classes, importances)
    settings = "--nb_pull 0.7 -l 0.4 --smoothing 1 --no_shuffle --passes 1"
    pyvw("train.vw", "--nbsvm", *class_flags(classes), *settings.split(), "-f", "model")
    weights = [
        plain_nbsvm(1.0 * (train > 0), labels == own, importances, 0.7, 0.4)
        for own in range(classes == 2, classes)
    ]
    expected = with_constant(unit_length(1.0 * (test > 0))) @ np.transpose(weights)
    assert raw_scores("test.vw") == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("flags", ["--nbsvm", "--naive_bayes --tfidf", "--tfidf --multinomial"])
def test_a_sorted_pipe_of_classes_from_zero_gives_the_files_model(flags):
    counts, labels = corpus(400, 3)
    order = np.argsort(-labels, kind="stable")
    with open(write_rows("zero.vw", counts[order], labels[order])) as file:
        text = file.read()
    write_rows("one.vw", counts[order], labels[order] + 1)
    small = environment(PYVW_CHUNK_BYTES=500, PYVW_THREADS=3)
    pyvw("--oaa", 3, *flags.split(), "-f", "piped", stdin=text, env=small)
    pyvw("one.vw", "--oaa", 3, *flags.split(), "-f", "model")
    scores = raw_scores("zero.vw", "piped")
    assert scores == pytest.approx(raw_scores("one.vw"), abs=1e-4)
    assert (scores.argmax(axis=1) == labels[order]).mean() > 0.75


@needs_datasets
@pytest.mark.parametrize(
    ("name", "naming", "flags", "target"),
    [
        ("imdb", "--positive pos", "--nbsvm --ngram 3 -b 24", 0.920),
        ("20news", "", "--oaa auto --tfidf -b 24", 0.860),
    ],
)
def test_the_defaults_reach_the_best_linear_results(name, naming, flags, target):
    for part in ("train", "test"):
        pyvw("text", DATASETS / name / f"{part}.jsonl.xz", *naming.split(), "-o", f"{part}.vw")
    pyvw("train.vw", *flags.split(), "-f", "model")
    pyvw("test.vw", "-t", "-i", "model", "-p", "predictions")
    assert json.loads(pyvw("eval", "test.vw", "predictions", "--json").stdout)["accuracy"] >= target
