"""Spells a traced feature's name as vw does: `title^word^next*other^word`."""

from pyvw_kernels.features.forms import affix_of, end_of_name, spelled
from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.vectors import lane
from pyvw_kernels.parsing.characters import COLON, MINUS, PLUS, SPACE, ZERO, ends_word, is_blank
from pyvw_kernels.parsing.numbers import TEXT, read_any_number
from pyvw_kernels.readable.text import add_byte, add_bytes, adder
from pyvw_kernels.records.batch import Batch, Word
from pyvw_kernels.records.detail import AS_WRITTEN, CONSTANT, GRAM, PRODUCT, SPELLING, Detail
from pyvw_kernels.records.features import FeatureConfig
from pyvw_kernels.records.readable import Text

_CARET, _STAR, _EQUALS, _UNDERSCORE = b"^*=_"
_add_constant, _add_affix, _add_spelling = map(adder, (b"Constant", b"affix^", b"spelling^"))


@routine
def add_name(out: Text, config: FeatureConfig, batch: Batch, detail: Detail, feature: int) -> None:
    last = detail.origin_of[feature]
    origin = detail.origins[last]
    if origin.kind == CONSTANT:
        _add_constant(out)
        return
    if origin.kind == PRODUCT:
        for at in range(origin.others, origin.others + detail.prefixes[origin.others]):
            _add_factor(out, config, batch, detail, detail.prefixes[at + 1])
            add_byte(out, _STAR)
        last = origin.source
    _add_factor(out, config, batch, detail, last)


@routine
def _add_factor(out: Text, config: FeatureConfig, batch: Batch, detail: Detail, index: int) -> None:
    origin = detail.origins[index]
    first = origin.source if origin.kind == GRAM else index
    word = batch.words[detail.origins[first].source]
    _add_title(out, batch, word)
    end = _add_word(out, batch, word)
    if origin.kind == GRAM:
        for at in range(origin.others, origin.others + config.patterns[origin.others]):
            other = detail.origins[first + config.patterns[at + 1]]
            add_byte(out, _CARET)
            _add_word(out, batch, batch.words[other.source])
    elif word.form == AS_WRITTEN and batch.text[end] == COLON:
        _add_string_value(out, batch, end + 1)


@inline
def _add_title(out: Text, batch: Batch, word: Word) -> None:
    if word.form == SPELLING:
        _add_spelling(out)
    elif word.form != AS_WRITTEN:
        _add_affix(out)
    elif not is_blank(batch.text[word.title]):
        add_bytes(out, batch.text, word.title, end_of_name(batch.text, word.title))
        add_byte(out, _CARET)


@routine
def _add_word(out: Text, batch: Batch, word: Word) -> int:
    """Returns where its name ends in the text."""
    start, end = word.start, end_of_name(batch.text, word.start)
    if word.form == AS_WRITTEN:
        add_bytes(out, batch.text, start, end)
        return end
    if word.letter != SPACE:
        add_byte(out, word.letter)
    if word.form == SPELLING:
        if word.letter != SPACE:
            add_byte(out, _UNDERSCORE)
        for at in range(start, end):
            add_byte(out, lane(spelled(batch.text, at), 0))
    else:
        add_byte(out, PLUS if word.form & 1 else MINUS)
        add_byte(out, ZERO + (word.form >> 1))
        add_byte(out, _EQUALS)
        start, stop = affix_of(start, end, word.form)
        add_bytes(out, batch.text, start, stop)
    return end


@inline
def _add_string_value(out: Text, batch: Batch, start: int) -> None:
    """What follows a name's colon is part of the feature, unless it is a number."""
    text = batch.text
    while is_blank(text[start]):
        start += 1
    end = start
    while not ends_word(text[end]):
        end += 1
    if end > start and read_any_number(text, start, end)[0] == TEXT:
        add_byte(out, _CARET)
        add_bytes(out, text, start, end)
