"""One module a group, each with a list `BENCHMARKS`. A new module is found unasked."""

import importlib
import pkgutil

from benchmarks.benchmark import Benchmark


def all_groups() -> dict[str, list[Benchmark]]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    modules = {name: importlib.import_module(f"{__name__}.{name}") for name in names}
    return {name.replace("_", "-"): module.BENCHMARKS for name, module in modules.items()}
