"""The feature options beyond n-grams and interactions, and where each feature came from."""
