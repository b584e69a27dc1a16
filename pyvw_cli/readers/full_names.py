"""--experimental_full_name_interactions, as interactions between stand-in letters."""

import os

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options

# A namespace that is asked for is copied under one of these bytes. No UTF-8 text begins with one.
_STAND_INS = range(0x90, 0xC0)


def _terms(options: Options) -> list[list[tuple[int, int]]]:
    """Each namespace as its first letter and its hash. vw sorts by these, which decides hashes."""
    terms = options.experimental_full_name_interactions
    return [sorted(_key(name, options) for name in os.fsencode(t).split(b"|")) for t in terms]


def _key(name: bytes, options: Options) -> tuple[int, int]:
    import mmh3

    if name.isdigit() and options.hash != "all":
        return name[0], (int(name) + options.hash_seed) % 2**32
    return name[0], mmh3.hash(name, options.hash_seed, signed=False)


def stand_ins(options: Options) -> dict[tuple[int, int], int]:
    keys = sorted({key for term in _terms(options) for key in term})
    if len(keys) > len(_STAND_INS):
        raise UsageError(f"interactions may have at most {len(_STAND_INS)} different full names")
    return dict(zip(keys, _STAND_INS, strict=False))


def interactions(options: Options) -> tuple[bytes, ...]:
    letters = stand_ins(options)
    return tuple(bytes(letters[key] for key in term) for term in _terms(options))
