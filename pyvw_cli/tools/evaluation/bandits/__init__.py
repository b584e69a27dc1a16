"""Estimating a policy's cost from the log of another.

`formats` recognises a log, `log` and `policies` read the two inputs, `cost_model` and `estimators`
do the sums, `evaluation` strings those together, and `report` shows the result.
"""
