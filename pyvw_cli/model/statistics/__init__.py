"""Feature weights that depend on the whole training set, and the pass that counts for them."""
