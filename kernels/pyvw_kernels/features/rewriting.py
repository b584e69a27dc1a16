"""Rewrites a parsed batch for --redefine, --ignore, --keep, and the options that add features.

It also notes where in the text each feature stands, for those who need its name.
"""

from pyvw_kernels.features.forms import affix_of, end_of_name, spelled
from pyvw_kernels.labels.reading import bucket_of
from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.lang.vectors import shift_down, store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, SPACE
from pyvw_kernels.parsing.hashing import hash_name, hash_waiting_names
from pyvw_kernels.records.batch import AFFIX_NAMESPACE, SPELLING_NAMESPACE, Batch
from pyvw_kernels.records.detail import AS_WRITTEN, DICTIONARY_NAMESPACE, SPELLING, Rewriting
from pyvw_kernels.records.features import NGRAM_MULTIPLIER
from pyvw_kernels.records.parsing import Parser

_AFFIX_MULTIPLIER = 13903957


@export
def rewrite(out: Rewriting, parser: Parser, hasher: Parser, batch: Batch) -> None:
    """Afterwards the batch's examples point into the new arrays, which must replace its own.

    `hasher` is scratch, for the names that wait to be hashed.
    """
    out.segment_count = out.feature_count = out.value_count = first = 0
    for index in range(batch.count):
        following = batch.examples[index + 1]
        for segment in range(first, following.first_segment):
            letter = out.letters[batch.segments[segment].namespace]
            affixes, start = out.affixes[letter], out.feature_count
            if affixes and _add_segment(out, parser, batch, segment, AFFIX_NAMESPACE, affixes):
                _hash_affixes(out, parser, hasher, batch.text, start)
            start, spells = out.feature_count, out.is_spelled[letter]
            if spells and _add_segment(out, parser, batch, segment, SPELLING_NAMESPACE, SPELLING):
                _hash_spellings(out, parser, hasher, batch.text, start)
            start = out.feature_count
            if _add_segment(out, parser, batch, segment, letter, AS_WRITTEN):
                _copy_by_full_name(out, parser, batch, segment, out.words[start].title)
            if out.has_dictionary[letter] and not out.is_dropped[DICTIONARY_NAMESPACE]:
                _look_up(out, parser, batch, segment, letter)
        first, following.first_segment = following.first_segment, out.segment_count
    _open_segment(out, SPACE)


@inline
def _open_segment(out: Rewriting, namespace: int) -> None:
    segment = out.segments[out.segment_count]
    segment.namespace = namespace
    segment.first_feature, segment.first_value = out.feature_count, out.value_count


@routine
def _add_segment(
    out: Rewriting, parser: Parser, batch: Batch, index: int, namespace: int, forms: int
) -> bool:
    """Add each feature of the batch's segment in each of the forms. Returns whether any was."""
    if out.is_dropped[namespace]:
        return False
    text, segment, following = batch.text, batch.segments[index], batch.segments[index + 1]
    first, letter = segment.first_feature, out.letters[segment.namespace]
    has_values = following.first_value > segment.first_value
    title = parser.word_starts[first]
    while text[title - 1] != BAR:
        title -= 1

    _open_segment(out, namespace)
    count = out.feature_count
    for feature in range(first, following.first_feature):
        start, rest = parser.word_starts[feature], forms
        if forms != AS_WRITTEN and forms != SPELLING and text[start] == COLON:
            continue  # an anonymous feature has no affixes
        while True:
            out.hashes[count], word = batch.hashes[feature], out.words[count]
            word.start, word.title, word.form, word.letter = start, title, rest & 15, letter
            count += 1
            if has_values:
                out.values[out.value_count] = batch.values[segment.first_value + feature - first]
                out.value_count += 1
            rest = shift_down(rest, 4)
            if rest == 0:
                break
    has_any, out.feature_count = count > out.feature_count, count
    out.segment_count += has_any
    return has_any


@inline
def _copy_by_full_name(
    out: Rewriting, parser: Parser, batch: Batch, index: int, title: int
) -> None:
    seed = _seed(parser, batch.text, title) if len(out.full_names) else 0
    for at in range(len(out.full_names)):
        name = out.full_names[at]
        if name.seed == seed and name.letter == batch.segments[index].namespace:
            _add_segment(out, parser, batch, index, name.stand_in, AS_WRITTEN)


@routine
def _look_up(out: Rewriting, parser: Parser, batch: Batch, index: int, letter: int) -> None:
    """Add the dictionary's features for each word of the batch's segment."""
    dictionary, first = out.dictionary, out.feature_count
    _open_segment(out, DICTIONARY_NAMESPACE)
    for feature in range(
        batch.segments[index].first_feature, batch.segments[index + 1].first_feature
    ):
        start = parser.word_starts[feature]
        bucket = bucket_of(dictionary.words, batch.text, start, end_of_name(batch.text, start))
        place = dictionary.words.buckets[bucket]
        for at in range(dictionary.starts[max(place - 1, 0)], dictionary.starts[place]):
            if dictionary.letters[at] == letter:
                out.hashes[out.feature_count] = dictionary.hashes[at]
                out.values[out.value_count] = dictionary.values[at]
                out.feature_count += 1
                out.value_count += 1
    out.segment_count += out.feature_count > first


@routine
def _hash_affixes(
    out: Rewriting, parser: Parser, hasher: Parser, text: Span[U8], first: int
) -> None:
    seed = _seed(parser, text, out.words[first].title)
    for feature in range(first, out.feature_count):
        word = out.words[feature]
        start, end = affix_of(word.start, end_of_name(text, word.start), word.form)
        out.hashes[feature] = seed
        if text[start] <= SPACE or text[end - 1] <= SPACE:  # only this function trims them
            out.hashes[feature], end = hash_name(parser, text, start, end, seed), start
        hasher.name_starts[feature - first] = start
        hasher.name_lengths[feature - first] = end - start
    _hash(out, hasher, text, first, parser.hashes_digits)
    for feature in range(first, out.feature_count):
        out.hashes[feature] *= _AFFIX_MULTIPLIER + out.words[feature].form * NGRAM_MULTIPLIER


@routine
def _hash_spellings(
    out: Rewriting, parser: Parser, hasher: Parser, text: Span[U8], first: int
) -> None:
    seed, end = _seed(parser, text, out.words[first].title), 0
    for feature in range(first, out.feature_count):
        start = out.words[feature].start
        end, out.hashes[feature] = end_of_name(text, start), seed
        hasher.name_starts[feature - first] = start
        hasher.name_lengths[feature - first] = end - start
    for at in range(out.words[first].start, end, 16):
        store(out.spelling, at, spelled(text, at))
    _hash(out, hasher, out.spelling, first, 0)  # vw takes no notice of --hash here


@routine
def _seed(parser: Parser, text: Span[U8], title: int) -> int:
    end = end_of_name(text, title)
    return (
        hash_name(parser, text, title, end, parser.hash_seed) if end > title else parser.blank_seed
    )


@inline
def _hash(out: Rewriting, hasher: Parser, text: Span[U8], first: int, hashes_digits: int) -> None:
    hasher.hashed_count, hasher.feature_count = first, out.feature_count
    hasher.hashes_digits = hashes_digits
    hash_waiting_names(hasher, text, out.hashes)
