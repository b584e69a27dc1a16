"""Hints about options that name a namespace, and did not do what they seem to."""
# ruff: noqa: E501

from collections.abc import Iterator

from pyvw_cli.options import namespaces
from pyvw_cli.options.declared import Options
from pyvw_cli.options.namespaces import UNNAMED, WILDCARD
from pyvw_cli.readers import full_names
from pyvw_cli.readers.features.expander import interaction_terms
from pyvw_kernels.memory import Span
from pyvw_kernels.records.batch import (
    AFFIX_NAMESPACE,
    CONSTANT_NAMESPACE,
    NAMESPACE_SHARED,
    SPELLING_NAMESPACE,
)
from pyvw_kernels.records.detail import DICTIONARY_NAMESPACE


class NamespaceHints:
    """A namespace has its own first letter in the text, and goes by another after --redefine."""

    def __init__(self, options: Options) -> None:
        self._options, self._letters = options, namespaces.redefined(options.redefine)
        counts = (*options.ngram, *options.skips, *options.feature_limit)
        self._used = set(b"".join(interaction_terms(options))) - {WILDCARD}
        self._used -= {*full_names.stand_ins(options).values()}
        self._used |= {count[0] for count in counts if not count.isdigit()}
        self._named = self._used | set(
            b"".join(options.ignore + options.keep + options.ignore_linear)
        )
        self._named |= {*namespaces.spelled(options.spelling)}
        self._named |= {*namespaces.affix_forms(options.affix or b"")}
        self._named -= {
            CONSTANT_NAMESPACE,
            AFFIX_NAMESPACE,
            SPELLING_NAMESPACE,
            DICTIONARY_NAMESPACE,
        }
        self._moved = set(b"".join(map(namespaces.redefined_sources, options.redefine)))
        self._moved -= {WILDCARD}
        self.seen = {
            own: 0
            for own, letter in enumerate(self._letters)
            if letter in self._named or own in self._moved
        }

    def watch(self, found: Span[int] | dict[int, int]) -> None:
        for own, known in self.seen.items():
            if seen := found[own]:
                self.seen[own] = seen | NAMESPACE_SHARED * (known not in (0, seen))

    def hints(self) -> Iterator[str]:
        options, seen = self._options, {own for own, state in self.seen.items() if state}
        absent = (self._moved - seen) | (self._named - {self._letters[own] for own in seen})
        for letter in sorted(absent - self._unmovable()):
            when = " after --redefine" * (letter in seen)
            yield f"no namespace begins with {_quoted(letter)}{when}, so the option that names it did nothing"
        for own in sorted(seen & (self._named | self._moved)):
            if self.seen[own] & NAMESPACE_SHARED:
                yield f"namespaces that share the first letter {_quoted(own)} count as one; rename one"
        if self._unmovable():
            yield "--redefine never moves the unnamed namespace, as in vw; give it a name"
        flag = "--keep" if options.keep else "--ignore"
        dropped = namespaces.dropped(options.ignore, options.keep)
        for letter in sorted((self._used & dropped) - absent):
            yield f"{flag} leaves out {_quoted(letter)}, so the other option that names it did nothing"
        for name, letter in (("affix", AFFIX_NAMESPACE), ("spelling", SPELLING_NAMESPACE)):
            if options.keep and name in options.given and letter in dropped:
                yield f"--keep leaves out the features of --{name}; add --keep {_quoted(letter)}"

    def _unmovable(self) -> set[int]:
        return self._moved & {UNNAMED}


def _quoted(letter: int) -> str:
    return repr(bytes([letter]))[1:]
