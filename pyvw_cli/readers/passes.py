"""Decides what each pass reads: the text, a cache being written, or a finished cache."""

import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import Output, scratch_output
from pyvw_cli.options.declared import Options
from pyvw_cli.readers import parser
from pyvw_cli.readers.sources import Source, TextSource
from pyvw_cli.readers.text import TextReader, display_name, is_regular

if TYPE_CHECKING:
    from pyvw_cli.readers.cache import Cache, CachingSource


def input_paths(options: Options) -> list[str]:
    """The inputs, checked to exist."""
    for path in options.data:
        if path != "-" and os.path.isdir(path):
            raise DataError(f"{path} is a folder; name the files in it")
        if path != "-":
            os.stat(path)
    paths = ["-" if path == "/dev/stdin" else path for path in options.data]
    return paths or ([] if options.no_stdin else ["-"])


def cache_path(options: Options) -> str | None:
    if options.cache_file or not options.cache:
        return options.cache_file
    has_name = bool(options.data) and is_regular(options.data[0])
    # vw stops at a DATA.cache that is not its own.
    return (options.data[0] if has_name else "") + ".pyvw.cache"


class Passes:
    """Use it in `with`, so that an unfinished cache is removed and a finished one is saved."""

    def __init__(
        self, options: Options, *, repeats: bool, text: Callable[..., Source] = TextSource
    ) -> None:
        """With `repeats`, the input will be read again, so it is cached even if nobody asked."""
        self.options, self.paths = options, input_paths(options)
        self._path, self._text = cache_path(options), text
        self._cache: Cache | None = None
        self._writer: CachingSource | None = None
        self._output: Output | None = None
        self._stdin: TextReader | None = None
        self._saving: threading.Thread | None = None
        self._saving_error: Exception | None = None
        self.is_rereadable = all(map(is_regular, self.paths))
        self.size = sum(map(os.path.getsize, self.paths)) if self.is_rereadable else None
        if self._path or repeats:
            self._prepare_cache()
        if not options.data and self.paths and not self._cache and os.isatty(0):
            messages.inform("reading examples from the terminal; see pyvw --help")

    def _prepare_cache(self) -> None:
        from pyvw_cli.readers import cache

        options = self.options
        self._parsing = cache.describe_parsing(parser.describe(options))
        self._parsing["examples"] = options.examples
        self._inputs = cache.describe_inputs(self.paths) if self.is_rereadable else None
        if self._path is None:
            self._output = scratch_output()
            return
        cache.check_replaceable(self._path)
        if not options.data and (not self.paths or os.isatty(0) or self._stdin_is_empty()):
            self._cache = cache.Cache.open(self._path, self._parsing, None)
            if self._cache is None or options.kill_cache:
                raise (UsageError if options.kill_cache else DataError)(
                    f"the cache {self._path} is missing, damaged, to be rebuilt or made with other "
                    "options, and there is no input\nname the data with -d"
                )
        elif self.is_rereadable and not options.kill_cache:
            self._cache = cache.Cache.open(self._path, self._parsing, self._inputs)
        if self._cache is None:
            self._output = Output(self._path)

    def _stdin_is_empty(self) -> bool:
        self._stdin = TextReader("-")
        return self._stdin.is_empty()

    @property
    def is_cached(self) -> bool:
        return self._cache is not None

    def describe(self) -> list[str]:
        """vw's lines about the input."""
        if self._cache:
            lines = [
                f"using cache_file = {self._path}",
                "ignoring text input in favor of cache input",
            ]
        else:
            lines = [f"creating cache_file = {self._path}" if self._path else "using no cache"]
            names = " ".join(map(display_name, self.paths)).replace("<stdin>", "stdin")
            lines.append(f"Reading datafile = {names or 'none'}")
        return [*lines, f"num sources = {len(self.paths)}"]

    def preview(self) -> Source | None:
        """The start of the input once more, if it can be read without using it up."""
        if self._cache:
            return self.next_source()
        return self._text(self.paths, self.options) if self.is_rereadable else None

    def next_source(self) -> Source:
        if self._cache is None and self._output is None:
            return self._text(self.paths, self.options)
        from pyvw_cli.readers.cache import CacheSource, CachingSource

        if self._cache:
            return CacheSource(self._cache)
        assert self._output
        self._writer = CachingSource(
            self._text(self.paths, self.options, self._stdin), self._output
        )
        return self._writer

    def end_pass(self) -> None:
        if self._writer is None:
            return
        self._cache, self._writer = self._writer.complete(self._parsing, self._inputs), None
        if self._path and self._cache.entries:  # syncing takes a while, and needs no core
            saving = threading.Thread(target=self._save, args=(self._output,), daemon=True)
            saving.start()
            self._saving, self._output = saving, None

    def _save(self, output: Output) -> None:
        try:
            output.commit()
        except Exception as error:
            self._saving_error = error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._output:
            self._output.discard()
        if self._saving and failure is not KeyboardInterrupt:
            self._saving.join()
        if self._cache:
            os.close(self._cache.descriptor)
        if self._saving_error and failure is None:
            raise self._saving_error
