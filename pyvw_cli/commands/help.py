"""--help and shell completion, made by click from the declared options."""

import importlib
from typing import Any

import click
from click.shell_completion import CompletionItem

from pyvw_cli.commands import SUBCOMMANDS
from pyvw_cli.options.declared import DECLARED
from pyvw_cli.options.option import Option, choice, path

_EXAMPLES = [
    "pyvw train.vw --loss_function logistic --ngram 2 -b 24 -f model",
    "pyvw test.vw -t -i model --link logistic -p predictions",
    "zcat clicks.vw.gz | head -100000 | pyvw -q ua --passes 5 -f model",
]


def _click_option(option: Option[Any]) -> click.Option:
    flags = [f"--{option.name}", *([option.flag] if option.short else [])]
    if option.read is None:
        return click.Option(flags, is_flag=True, help=option.help)
    kind: Any = click.Path() if option.read is path else str
    if isinstance(option.read, choice):
        kind = click.Choice(option.read.words)
    has_default = option.default not in (None, (), -1, 0)
    return click.Option(
        flags,
        type=kind,
        multiple=option.repeats,
        metavar=option.read.__name__.upper() if kind is str else None,
        help=option.help + (f" [default: {option.default}]" if has_default else ""),
    )


def trainer_sections() -> dict[str, list[click.Option]]:
    """The trainer's options, under their headings."""
    sections: dict[str, list[click.Option]] = {}
    for option in DECLARED.values():
        sections.setdefault(option.section, []).append(_click_option(option))
    return sections


def help_rows(options: list[click.Option]) -> list[tuple[str, str]]:
    """Each option's flags, and what it does."""
    context = click.Context(click.Command("pyvw"))
    return [row for option in options if (row := option.get_help_record(context))]


def subcommand(name: str) -> click.Command:
    return importlib.import_module(f"pyvw_cli.commands.{name}").command


class _Pyvw(click.Group):
    def list_commands(self, _context: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, _context: click.Context, name: str) -> click.Command | None:
        return subcommand(name) if name in SUBCOMMANDS else None

    def shell_complete(self, context: click.Context, incomplete: str) -> list[CompletionItem]:
        """A first word that begins no command or flag is a data file."""
        return super().shell_complete(context, incomplete) or [CompletionItem(incomplete, "file")]


def show() -> None:
    page = click.HelpFormatter(max_width=100)
    page.write_usage("pyvw", "[FILE]... [OPTION]...")
    page.write_usage("pyvw", "COMMAND [ARGUMENT]...", prefix="       ")
    page.write_paragraph()
    page.write_text("Trains and applies linear models, with Vowpal Wabbit's flags and formats.")
    with page.section("Examples"):
        for example in _EXAMPLES:
            page.write(f"  {example}\n")
    with page.section("Commands (each has its own --help)"):
        page.write_dl(list(SUBCOMMANDS.items()))
    for title, options in trainer_sections().items():
        with page.section(title):
            page.write_dl(help_rows(options))
    with page.section("This program"):
        page.write_dl([("--version", "Print the version."), ("-h, --help", "Print this help.")])
    with page.section("Shell completion (also zsh_source and fish_source)"):
        page.write('  eval "$(_PYVW_COMPLETE=bash_source pyvw)"\n')
    click.echo(page.getvalue(), nl=False)


def complete(first_word: str | None) -> None:
    """Answer the shell. A first word that names no command begins a trainer's command line."""
    flags: list[click.Parameter] = [_click_option(option) for option in DECLARED.values()]
    if first_word and first_word not in SUBCOMMANDS:
        files = click.Argument(["files"], type=click.Path(), nargs=-1)
        click.Command("pyvw", params=[*flags, files]).main(prog_name="pyvw")
    _Pyvw("pyvw", params=flags).main(prog_name="pyvw")
