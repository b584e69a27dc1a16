"""The peers of `pyvw inspect`, `compare` and `merge`: the scripts that a user would write."""

import statistics
import sys
from collections import Counter, defaultdict
from typing import Any

TREE_ROWS = 5000  # the default of `pyvw compare --sample`


def inspect(path: str) -> None:
    """Classes, row lengths, namespaces, distinct features and each class's most frequent ones."""
    rows, lengths = Counter[str](), []
    counts = defaultdict[tuple[str, str], Counter[str]](Counter)
    with open(path) as file:
        for line in file:
            label, *segments = line.split("|")
            rows[label] += 1
            length = 0
            for segment in segments:
                namespace, *names = segment.split()
                if ":" in segment:
                    names = [name.partition(":")[0] for name in names]
                counts[label, namespace].update(names)
                length += len(names)
            lengths.append(length)
    print(rows, min(lengths), statistics.median(lengths), max(lengths))
    distinct = defaultdict[str, set[str]](set)
    for (label, namespace), counter in counts.items():
        distinct[namespace].update(counter)
        print(label, namespace, counter.total(), counter.most_common(10))
    print({namespace: len(names) for namespace, names in distinct.items()})


def compare(path: str) -> None:
    """The same eight models, on one namespace of words. The linear ones learn by SGD too."""
    import numpy as np
    from sklearn import dummy, ensemble, linear_model, metrics, naive_bayes, tree
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.model_selection import train_test_split

    with open(path) as file:
        rows = [line.split(" ", 2) for line in file]
    counts = CountVectorizer(analyzer=str.split).fit_transform(row[2] for row in rows)
    labels = np.array([int(row[0]) for row in rows])
    train, test, known, truth = train_test_split(counts, labels, test_size=0.2, random_state=0)

    def score(model: Any, train: Any, test: Any) -> None:
        model.fit(train, known[: train.shape[0]])
        if hasattr(model, "predict_proba"):
            scores = model.predict_proba(test)[:, 1] - 0.5
        else:
            scores = model.decision_function(test)
        guesses = np.where(scores > 0, 1, -1)
        accuracy, f1 = metrics.accuracy_score(truth, guesses), metrics.f1_score(truth, guesses)
        print(model, accuracy, f1, metrics.roc_auc_score(truth, scores))

    def linear(loss: str, passes: int) -> Any:
        return linear_model.SGDClassifier(loss, max_iter=passes, early_stopping=passes > 1)

    score(dummy.DummyClassifier(), train, test)
    score(naive_bayes.MultinomialNB(), train, test)
    score(linear("log_loss", 10), train, test)
    score(linear("hinge", 10), train, test)
    tfidf = TfidfTransformer().fit(train)
    score(linear("hinge", 1), tfidf.transform(train), tfidf.transform(test))
    negative, positive = naive_bayes.MultinomialNB().fit(train.sign(), known).feature_log_prob_
    scaled = (part.sign().multiply(positive - negative).tocsr() for part in (train, test))
    score(linear("hinge", 1), *scaled)
    used = np.unique(train[:TREE_ROWS].indices)  # a tree spends time even on an empty column
    for model in (tree.DecisionTreeClassifier(), ensemble.RandomForestClassifier(n_jobs=-1)):
        score(model, train[:TREE_ROWS, used], test[:, used])


def merge(output: str, *paths: str) -> None:
    from vowpalwabbit import Workspace, merge_models

    models = [Workspace(f"-i {path} --preserve_performance_counters --quiet") for path in paths]
    merge_models(None, models).save(output)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
