"""The usual ways from a raw file to predictions, with pandas.

PEER MODEL fit TRAIN LABEL METRIC [DROPPED]...
PEER MODEL predict OUTPUT INPUT
"""

import os
import pickle
import re
import sys
from pathlib import Path

import pandas as pd
from xopen import xopen


def read(path: Path) -> pd.DataFrame:
    if ".json" in path.name:
        rows = pd.read_json(path, lines=".jsonl" in path.name)
        if "intents" in rows:  # a row with no intent lacks the key
            rows["intents"] = [cell if isinstance(cell, list) else [] for cell in rows["intents"]]
        return rows
    with xopen(path) as file:
        delimiter = ";" if ";" in file.readline() else ","
    return pd.read_csv(path, sep=delimiter, na_values=["tbd"], skipinitialspace=True)


class LightGbm:
    """At its defaults."""

    def fit(self, rows: pd.DataFrame, labels: pd.Series, metric: str, _path: str) -> None:
        from lightgbm import LGBMClassifier, LGBMRegressor

        words = rows.select_dtypes(exclude="number")
        self.columns, self.types = list(rows), {c: words[c].astype("category").dtype for c in words}
        self.model = (LGBMRegressor if metric == "r2" else LGBMClassifier)(verbose=-1)
        self.model.fit(rows.astype(self.types), labels)

    def predict(self, rows: pd.DataFrame, _path: str) -> dict:
        rows = rows[self.columns].astype(self.types)
        if not hasattr(self.model, "classes_"):
            return {"prediction": self.model.predict(rows)}
        return {f"probability_{self.model.classes_[1]}": self.model.predict_proba(rows)[:, 1]}


class LinearSvc:
    """On sublinear TF-IDF of word 1- and 2-grams and character 1- to 5-grams; C by 3 folds."""

    def fit(self, rows: pd.DataFrame, labels: pd.Series, metric: str, _path: str) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.model_selection import GridSearchCV
        from sklearn.multiclass import OneVsRestClassifier
        from sklearn.pipeline import make_union
        from sklearn.preprocessing import MultiLabelBinarizer
        from sklearn.svm import LinearSVC

        self.features = make_union(
            TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2)),
            TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 5), analyzer="char_wb"),
        )
        self.lists = MultiLabelBinarizer().fit(labels) if metric == "f1_micro" else None
        model, name = LinearSVC(), "C"
        if self.lists:
            model, name, labels = (
                OneVsRestClassifier(model),
                "estimator__C",
                self.lists.transform(labels),
            )
        self.model = GridSearchCV(model, {name: [1, 3, 10]}, scoring=metric, cv=3, n_jobs=-1)
        self.model.fit(self.features.fit_transform(rows["text"]), labels)

    def predict(self, rows: pd.DataFrame, _path: str) -> dict:
        found = self.model.predict(self.features.transform(rows["text"]))
        if self.lists:
            found = list(map(",".join, self.lists.inverse_transform(found)))
        return {"prediction": found}


class FastText:
    """Word pairs, 50 dimensions and 25 epochs at rate 1; for lists, one-against-all for 100."""

    def fit(self, rows: pd.DataFrame, labels: pd.Series, metric: str, path: str) -> None:
        from fasttext import train_supervised

        self.has_lists = metric == "f1_micro"
        heads = labels.map(
            lambda own: " ".join(f"__label__{n}" for n in (own if self.has_lists else [own]))
        )
        lines = (heads + " " + rows["text"].map(_tokens) + "\n").sample(frac=1, random_state=0)
        Path(f"{path}.txt").write_text("".join(lines))
        settings = {"loss": "ova", "epoch": 100} if self.has_lists else {"epoch": 25}
        settings |= {"dim": 50, "lr": 1.0, "wordNgrams": 2, "thread": os.cpu_count(), "verbose": 0}
        train_supervised(f"{path}.txt", **settings).save_model(f"{path}.bin")

    def predict(self, rows: pd.DataFrame, path: str) -> dict:
        from fasttext import load_model

        best = {"k": -1, "threshold": 0.5} if self.has_lists else {}
        found, _ = load_model(f"{path}.bin").predict(list(map(_tokens, rows["text"])), **best)
        return {"prediction": [",".join(names).replace("__label__", "") for names in found]}


def _tokens(text: str) -> str:
    return " ".join(re.findall(r"\w+|[^\w\s]", text.lower()))


PEERS = {"lightgbm": LightGbm, "scikit-learn": LinearSvc, "fasttext": FastText}


def main(name: str, path: str, step: str, *words: str) -> None:
    if step == "fit":
        train, label, metric, *dropped = words
        peer, rows = PEERS[name](), read(Path(train)).drop(columns=dropped)
        peer.fit(rows.drop(columns=label), rows[label], metric, path)
        Path(path).write_bytes(pickle.dumps(peer))
    else:
        peer = pickle.loads(Path(path).read_bytes())
        pd.DataFrame(peer.predict(read(Path(words[1])), path)).to_csv(words[0], index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
