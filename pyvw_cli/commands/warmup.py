"""`pyvw warmup`."""

import compileall
import importlib

import click

from pyvw_cli.core.native import loader, shipped, store


@click.command("warmup")
def command() -> None:
    """Compile every kernel that did not come compiled, so that no later run waits for it."""
    for package in ("pyvw_cli", "pyvw_kernels"):  # an editable install has no bytecode yet
        compileall.compile_dir(importlib.import_module(package).__path__[0], quiet=2)
    units = store.all_units()
    loader.load(*units)
    unshipped = [unit for unit in units if not shipped.find(unit)]
    if not all(map(store.find, unshipped)):
        raise click.ClickException(
            f"cannot keep kernels in {store.folder()}; set PYVW_CACHE_DIR to a folder of your own"
        )
    folder = store.folder() if unshipped else shipped.FOLDER
    click.echo(f"{len(units)} kernels are ready in {folder}", err=True)
