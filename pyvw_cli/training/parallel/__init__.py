"""Several learners, one model: `pyvw merge`, `--workers` and `--scheduler`.

`shards` splits the input, `tasks` trains one shard for one pass, and `sparse` carries and averages
the weights. `run` drives them through a `pool`: threads here, or a Dask `cluster`.
"""
