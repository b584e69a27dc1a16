"""One module a group, each with a list `WORKLOADS`. A new module is found unasked."""
