"""The peer of `pyvw eval`: the same numbers from pandas and scikit-learn, each computed once."""

import sys

import pandas
from scipy.special import expit
from sklearn import metrics


def main(task: str, *paths: str) -> None:
    labels, predictions = (pandas.read_csv(path, header=None)[0].to_numpy() for path in paths)
    if task == "regression":
        print(metrics.root_mean_squared_error(labels, predictions))
        print(metrics.mean_absolute_error(labels, predictions))
        print(metrics.r2_score(labels, predictions))
        return
    if task == "binary":
        labels = labels > 0
        print(metrics.roc_auc_score(labels, predictions))
        print(metrics.average_precision_score(labels, predictions))
        print(metrics.log_loss(labels, expit(predictions)))
        predictions = predictions > 0
    print(metrics.precision_recall_fscore_support(labels, predictions))
    matrix = metrics.confusion_matrix(labels, predictions)
    print(matrix, matrix.trace() / matrix.sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
