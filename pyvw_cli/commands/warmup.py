"""`pyvw warmup`."""

import compileall

import click

import pyvw_cli
import pyvw_kernels
from pyvw_cli.core.native import loader, store


@click.command("warmup")
def command() -> None:
    """Compile every kernel ahead of time, so that no later run waits for the compiler."""
    for package in (pyvw_cli, pyvw_kernels):  # an editable install has no bytecode yet
        compileall.compile_dir(package.__path__[0], quiet=2)
    units = store.all_units()
    loader.load(*units)
    missing = [unit for unit in units if not store.find(unit)]
    if missing:
        raise click.ClickException(
            f"cannot keep kernels in {store.folder()}; set PYVW_CACHE_DIR to a folder of your own"
        )
    click.echo(f"{len(units)} kernels are ready in {store.folder()}", err=True)
