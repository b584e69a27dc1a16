"""`pyvw merge`."""

import click

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs
from pyvw_cli.training.parallel.merge import merge


@click.command("merge")
@click.argument("models", nargs=-1, type=click.Path(), metavar="MODEL MODEL...")
@click.option(
    "-f", "--final_regressor", "output", required=True, type=click.Path(), help="Save it here."
)
def command(models: tuple[str, ...], output: str) -> None:
    """Combine models, of pyvw or vw, that were trained with the same options on different data.

    Each weight is averaged by its AdaGrad accumulator, or without one, by the number of examples.

    \b
    Example:
      pyvw merge monday.model tuesday.model -f both.model
    """
    if len(models) < 2:
        raise UsageError("merge needs at least two models\nsee: pyvw merge --help")
    check_outputs({"-f": output}, [])  # as with -i, -f may replace a model that it is made from
    merge(list(models), output)
