"""`pyvw table`: from a table to vw lines, CSV or Parquet.

`decide` makes a `Plan` from the options and the `profiles`. `fields` reads every batch by it,
into numbers and categories. An encoder turns those into features, and a writer prints them.
"""
