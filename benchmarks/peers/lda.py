"""scikit-learn's online LDA on vw's text, with the settings of the `lda` workloads."""

import sys

from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction import FeatureHasher

with open(sys.argv[1]) as file:
    hasher = FeatureHasher(1 << 17, input_type="string", alternate_sign=False)
    counts = hasher.transform(line.split()[1:] for line in file)
LatentDirichletAllocation(
    20, doc_topic_prior=0.1, topic_word_prior=0.1, learning_decay=0.5, batch_size=256
).set_params(total_samples=counts.shape[0]).partial_fit(counts)
