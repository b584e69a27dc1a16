"""scikit-learn's NBSVM on 1- to 3-grams for two classes, or else its SVM on TF-IDF: TRAIN TEST."""

import sys

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

train, test = (pd.read_json(path, lines=True) for path in sys.argv[1:])
labels = train["label"].to_numpy()
if len(set(labels)) > 2:
    words = TfidfVectorizer(sublinear_tf=True)
    known, unknown = words.fit_transform(train["text"]), words.transform(test["text"])
else:
    grams = CountVectorizer(binary=True, ngram_range=(1, 3), token_pattern=r"\w+|[^\w\s]")
    counts, is_first = grams.fit_transform(train["text"]), labels == labels[0]
    own, rest = (1 + np.asarray(counts[rows].sum(axis=0)) for rows in (is_first, ~is_first))
    ratios = np.log(own / own.sum()) - np.log(rest / rest.sum())
    known, unknown = (
        normalize(x.multiply(ratios)) for x in (counts, grams.transform(test["text"]))
    )
print(*LinearSVC().fit(known, labels).predict(unknown), sep="\n")
