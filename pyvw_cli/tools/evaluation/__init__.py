"""Scoring predictions against labels.

`metrics` works on arrays, `tasks` decides which of its functions fits a pair of columns, `reading`
gets those columns from files, and `report` and `plots` show the result. `lists` reads and scores
costs and sets.
"""
