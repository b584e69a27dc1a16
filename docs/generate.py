"""Prints options.md, from the declarations that --help shows. `make docs` runs it."""

import click

from pyvw_cli.commands import SUBCOMMANDS
from pyvw_cli.commands.help import help_rows, subcommand, trainer_sections

_INTRODUCTION = """# Options

`make docs` generates this page from the declarations behind `--help`. [The trainer](trainer.md)
has the rules that all options follow.

## The trainer"""


def _listing(options: list[click.Option], usage: str = "") -> str:
    page = click.HelpFormatter(width=100)
    page.write(usage)
    page.write_dl(help_rows(options))
    return f"```text\n{page.getvalue()}```"


def main() -> None:
    parts = [_INTRODUCTION]
    for title, options in trainer_sections().items():
        parts += f"### {title}", _listing(options)
    parts.append("## Commands")
    for name in SUBCOMMANDS:
        command = subcommand(name)
        options = [p for p in command.params if isinstance(p, click.Option) and p.name != "help"]
        if options:
            usage = " ".join(["pyvw", name, *command.collect_usage_pieces(click.Context(command))])
            parts += f"### {name}", _listing(options, f"{usage}\n\n")
    print("\n\n".join(parts))


if __name__ == "__main__":
    main()
