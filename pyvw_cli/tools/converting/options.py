"""The command-line options that both converters take."""

from collections.abc import Callable
from typing import Any

import click


def _delimiter(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    text = "\t" if text in ("tab", "\\t") else text
    if text is not None and (len(text.encode()) != 1 or text in '"\r\n'):
        raise click.BadParameter("give one ASCII character, or 'tab'")
    return text


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError as error:
        raise click.BadParameter(f"there is no encoding named '{name}'") from error
    return name


def comma_lists(_context: Any, _option: Any, lists: tuple[str, ...]) -> list[str]:
    """For an option that may be repeated, or given names with commas between."""
    return [name.strip() for names in lists for name in names.split(",") if name.strip()]


def stacked(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several options as one decorator."""

    def add(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def columns_option(flag: str, help: str) -> Callable[[Any], Any]:
    return click.option(flag, metavar="COLUMNS", multiple=True, help=help)


convention_options = stacked(
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option(
        "--date-order", type=click.Choice(["dmy", "mdy"]), help="For dates like 01/02/2024."
    ),
)


def reading_options(*formats: str) -> Callable[[Any], Any]:
    return stacked(
        click.option(
            "--format", type=click.Choice(formats), help="By default, as the name or content says."
        ),
        click.option(
            "--delimiter",
            metavar="CHAR",
            callback=_delimiter,
            help="Found from the data by default.",
        ),
        click.option(
            "--encoding",
            metavar="NAME",
            callback=_encoding,
            help="For text that is not UTF-8.",
        ),
        click.option("--no-header", is_flag=True, help="The columns are c1, c2 and so on."),
        click.option("--no-quotes", is_flag=True, help="Quotes are plain text."),
    )


def shared_options(*formats: str) -> Callable[[Any], Any]:
    return stacked(
        click.option(
            "--positive",
            metavar="LABEL",
            multiple=True,
            help="Write this label as 1 and all others as -1. May be repeated.",
        ),
        click.option("--tag", metavar="COLUMN", help="An id to carry into the predictions."),
        click.option("-o", "--output", default="-", metavar="FILE", help="Write the rows here."),
        reading_options(*formats),
    )
