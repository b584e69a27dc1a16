"""Stop words, stems and lemmas, from libraries that ship their own data."""

import os
import threading
from collections.abc import Callable

from pyvw_cli.core.errors import UsageError, require
from pyvw_cli.readers.tables.documents import read_document
from pyvw_cli.tools.converting.unicode import fold

_NEGATIONS = {
    "de": "kein keine keinem keinen keiner keines nein nicht nichts nie niemals niemand ohne weder",
    "en": "cannot neither never no nobody none nor not nothing nowhere without aint arent cant "
    "couldnt didnt doesnt dont hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt",
    "es": "jamás nada nadie ni ninguna ninguno ningún no nunca sin tampoco",
    "fr": "aucun aucune jamais ne ni non pas personne rien sans",
    "it": "mai nessuna nessuno niente no non nulla né senza",
    "nl": "geen nee niemand niet niets nooit zonder",
    "pt": "jamais nada nem nenhum nenhuma ninguém nunca não sem",
    "ru": "без не нельзя нет ни нигде никак никогда никто никуда ничего ничто",
    "uk": "без не немає ні ніколи ніхто нічого",
}


def stop_words(source: str, keep_negations: bool) -> frozenset[str]:
    """The list for a language code, or the words in a file."""
    if os.path.isfile(source):
        listed = read_document(source, None).split()
        negations = " ".join(_NEGATIONS.values())
    else:
        lists = require("stopwordsiso", "text")
        if not lists.has_lang(source):
            raise UsageError(
                f"--stop-words takes a file or a code such as en or ru, not '{source}'"
            )
        if keep_negations and source not in _NEGATIONS:
            raise UsageError(
                f"--keep-negations knows {', '.join(_NEGATIONS)}; give --stop-words your own file"
            )
        listed, negations = lists.stopwords(source), _NEGATIONS.get(source, "")
    words = {fold(word).replace("’", "'") for word in listed}
    if keep_negations:
        words = {word for word in words if not word.endswith("n't")} - set(negations.split())
    return frozenset(words)


def stemmer(language: str) -> Callable[[str], str]:
    try:
        snowball = require("Stemmer", "text").Stemmer(language, 0)
    except (KeyError, UnicodeError) as error:
        raise UsageError(f"--stem has no language '{language}'; try a code such as en") from error
    lock = threading.Lock()  # a stemmer works in a buffer of its own

    def stem(token: str) -> str:
        with lock:
            return snowball.stemWord(token) or token

    return stem


def lemmatiser(language: str) -> Callable[[str], str]:
    lemmatize = require("simplemma", "text").lemmatize
    try:
        lemmatize("a", language)
    except ValueError as error:
        raise UsageError(f"--lemmatize has no language '{language}'; try en or ru") from error
    return lambda token: lemmatize(token, language).lower() if token.isalpha() else token
