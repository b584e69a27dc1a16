"""Rewrites a parsed batch for --redefine, --ignore, --keep, --affix and --spelling.

It also notes where in the text each feature stands, for those who need its name.
"""

from pyvw_kernels.features.forms import affix_of, end_of_name, spellings
from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.lang.vectors import shift_down
from pyvw_kernels.parsing.characters import BAR, SPACE
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.records.batch import AFFIX_NAMESPACE, SPELLING_NAMESPACE, Batch
from pyvw_kernels.records.detail import AS_WRITTEN, SPELLING, Rewriting
from pyvw_kernels.records.features import NGRAM_MULTIPLIER
from pyvw_kernels.records.parsing import Parser

_AFFIX_MULTIPLIER = 13903957


@export
def rewrite(out: Rewriting, parser: Parser, batch: Batch) -> None:
    """Afterwards the batch's examples point into the new arrays, which must replace its own."""
    out.segment_count = out.feature_count = out.value_count = first = 0
    for index in range(batch.count):
        following = batch.examples[index + 1]
        for segment in range(first, following.first_segment):
            letter = out.letters[batch.segments[segment].namespace]
            if out.affixes[letter]:
                _add_segment(out, parser, batch, segment, AFFIX_NAMESPACE, out.affixes[letter])
            if out.is_spelled[letter]:
                _add_segment(out, parser, batch, segment, SPELLING_NAMESPACE, SPELLING)
            _add_segment(out, parser, batch, segment, letter, AS_WRITTEN)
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
) -> None:
    """Add each feature of the batch's segment in each of the forms."""
    if out.is_dropped[namespace]:
        return
    text, segment, following = batch.text, batch.segments[index], batch.segments[index + 1]
    first, letter = segment.first_feature, out.letters[segment.namespace]
    has_values = following.first_value > segment.first_value
    title = parser.word_starts[first]
    while text[title - 1] != BAR:
        title -= 1
    seed, title_end = parser.blank_seed, end_of_name(text, title)
    if forms != AS_WRITTEN and title_end > title:
        seed = hash_name(parser, text, title, title_end, parser.hash_seed)

    _open_segment(out, namespace)
    count = out.feature_count
    for feature in range(first, following.first_feature):
        start, hash, rest = parser.word_starts[feature], batch.hashes[feature], forms
        while True:
            form, rest = rest & 15, shift_down(rest, 4)
            if form != AS_WRITTEN:
                hash = _hash_form(out, parser, batch, start, form, seed)
            if hash >= 0:
                out.hashes[count], word = hash, out.words[count]
                word.start, word.title, word.form, word.letter = start, title, form, letter
                count += 1
                if has_values:
                    value = batch.values[segment.first_value + feature - first]
                    out.values[out.value_count] = value
                    out.value_count += 1
            if rest == 0:
                break
    out.segment_count += count > out.feature_count
    out.feature_count = count


@routine
def _hash_form(
    out: Rewriting, parser: Parser, batch: Batch, start: int, form: int, seed: int
) -> int:
    """Gives -1 for the affix of an anonymous feature, which has none."""
    end = end_of_name(batch.text, start)
    if form == SPELLING:
        for at in range(start, end):
            out.spelling[at - start] = spellings()[batch.text[at]]
        hashes_digits, parser.hashes_digits = parser.hashes_digits, 0  # as vw, under any --hash
        hash = hash_name(parser, out.spelling, 0, end - start, seed)
        parser.hashes_digits = hashes_digits
        return hash
    if end == start:
        return -1
    start, end = affix_of(start, end, form)
    multiplier = _AFFIX_MULTIPLIER + form * NGRAM_MULTIPLIER
    return (hash_name(parser, batch.text, start, end, seed) * multiplier) & 0xFFFFFFFF
