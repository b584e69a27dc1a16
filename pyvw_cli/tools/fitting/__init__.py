"""`pyvw fit` and `pyvw predict`: from raw rows to a model, and back.

`inputs` reads rows into frames. `encoders` turn a frame into sparse features, on which the model is
linear. `search` validates candidate models and blends the best, which leaves one linear model.
`file.load(path).predict(arrow_table)` is a whole use from Python.

A new kind of feature is a `FeatureEncoder`, its name in `file.py`, and a candidate in
`search/space.py`.
"""
