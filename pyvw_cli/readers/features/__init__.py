"""From a batch to the features that a model sees: n-grams, interactions and weighing."""
