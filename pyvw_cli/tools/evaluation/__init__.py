"""Scoring predictions against labels.

`task` says what labels stand for, `metrics` works on arrays, `scoring` picks the metrics that fit a
pair of columns, `reading` gets those from files, and `report` and `plots` show the result. `lists`
reads costs and sets.
"""
