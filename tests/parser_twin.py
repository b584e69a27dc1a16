"""vw's text format, read slowly and plainly, and the kernel's reading in the same terms.

An example is `(role, label, weight, initial, tag, features)`, and a feature is
`(namespace, hash, value)`. A bad line is the example `BAD`.
"""

import math
import re

import mmh3

from pyvw_kernels.records.batch import LABELLED, LARGEST_VALUE, SAVE_COMMAND, SKIPPED, UNLABELLED

BAD = (SKIPPED,)
_CONTROL = bytes(range(33))
_LARGEST_FLOAT = 3.4028235e38
_EXPONENT = rb"([eE][-+]?\d+)?"


class BadLine(Exception):
    pass


def number(word):
    """The word's value, nan for a missing one, or None if it is text."""
    if re.fullmatch(rb"[-+]?((\d+\.?\d*|\.\d+)" + _EXPONENT + rb"|(?i:nan|inf|infinity))", word):
        return float(word)
    if re.fullmatch(rb"[-+]?0[xX][0-9a-fA-F]+", word):
        return float(max(min(int(word, 16), 2**200), -(2**200)))
    return None


def is_usable(word):
    return number(word) is not None and abs(number(word)) < LARGEST_VALUE


class Twin:
    def __init__(self, hash_all=False, seed=0):
        self.hash_all, self.seed = hash_all, seed

    def hash(self, name, seed):
        if not self.hash_all:
            name = name.strip(_CONTROL)
            if not name or name.isdigit():
                return (seed + int(name or 0)) % 2**32
        return mmh3.hash(name, seed, signed=False)

    def parse(self, text):
        """Returns `(line number from 0, example)` pairs."""
        examples = []
        for line_number, line in enumerate(re.split(rb"\r\n|\r|\n", text)):
            line = line.removeprefix(b"\xef\xbb\xbf")
            if b"|" in line or line.strip(b" \t")[:1] not in (b"", b"#"):
                try:
                    examples.append((line_number, self.example(line)))
                except BadLine:
                    examples.append((line_number, BAD))
        return examples

    def example(self, line):
        header, *segments = line.split(b"|")
        numbers, tag, is_save = self.header(header, has_bar=bool(segments))
        features = [feature for segment in segments for feature in self.segment(segment)]
        role = LABELLED if numbers else SAVE_COMMAND if is_save and not features else UNLABELLED
        return (role, *numbers, *[0, 1, 0][len(numbers) :], tag, features)

    def header(self, header, has_bar):
        before, last = re.fullmatch(rb"(?s)(.*?)([^ \t]*)[ \t]*", header).groups()
        is_quoted = last.startswith(b"'")
        if not is_quoted and not header.endswith(last):
            before, last = header, b""
        tag = last[is_quoted:]
        if not is_quoted and "\xa0".encode() in tag:
            raise BadLine
        if not before and re.fullmatch(rb"(?s)save(_.+)?", tag):
            return [], tag, True
        if not has_bar and tag and not is_quoted and (before or not is_usable(tag)):
            raise BadLine
        key, _, rest = before.partition(b"\t")
        if has_bar and key.strip(b" ") and rest.strip(b" \t"):
            if not is_usable(re.findall(rb"[^ ]+", key)[0]):
                before = rest
            elif re.match(rb"[ \t]*[^ \t]+ ", rest):
                raise BadLine
        words = re.findall(rb"[^ \t]+", before)
        if len(words) > 3 or not all(map(is_usable, words)):
            raise BadLine
        if len(words) > 1 and number(words[1]) < -1e-45:
            raise BadLine
        return [number(word) for word in words], tag, False

    def segment(self, segment):
        if b"\0" in segment:
            raise BadLine
        name, colon, scale, rest = re.fullmatch(
            rb"(?s)([^ \t:]*)(:?)([^ \t]*)(.*)", segment
        ).groups()
        if colon and not (name and is_usable(scale)):
            raise BadLine
        scale, anonymous = number(scale) if colon else 1, 0
        seed = self.hash(name, self.seed) if name else mmh3.hash(b"", self.seed, signed=False)
        pattern = rb"(?=[^ \t])([^ \t:]*)(?:(:[ \t]*)([^ \t]*))?"
        for feature, colon, word in re.findall(pattern, rest):
            value, is_text = self.value(colon, word, scale)
            if is_text:
                feature_hash = self.hash(word, self.hash(feature, seed))
            elif feature:
                feature_hash = self.hash(feature, seed)
            else:
                feature_hash, anonymous = (seed + anonymous) % 2**32, anonymous + 1
            if value:
                yield name[0] if name else ord(" "), feature_hash, value

    def value(self, colon, word, scale):
        if not colon:
            return scale, False
        if not word:
            return colon == b":", False
        if word in (b"-", b"."):
            return 0, False
        if re.fullmatch(rb"[-+]?\d+,\d+" + _EXPONENT, word):
            raise BadLine
        if number(word) is None:
            return 1, True
        if math.isnan(number(word)):
            return 0, False
        if abs(number(word)) > _LARGEST_FLOAT or not abs(number(word) * scale) < LARGEST_VALUE:
            raise BadLine
        return number(word) * scale, False


def examples_of(batch, first_line=0):
    """A batch in the twin's terms."""
    examples = []
    for index in range(batch.count):
        example, following = batch.examples[index], batch.examples[index + 1]
        features = []
        for at in range(example.first_segment, following.first_segment):
            segment, after = batch.segments[at], batch.segments[at + 1]
            count = after.first_feature - segment.first_feature
            values = [batch.values[i] for i in range(segment.first_value, after.first_value)]
            assert len(values) in (0, count)
            for offset, value in enumerate(values or [1] * count):
                features.append(
                    (segment.namespace, batch.hashes[segment.first_feature + offset], value)
                )
        tag = bytes(batch.tags.bytes[example.first_tag_byte : following.first_tag_byte])
        whole = (example.role, example.label, example.weight, example.initial, tag, features)
        examples.append((first_line + example.line, BAD if example.role == SKIPPED else whole))
    return examples


def agree(ours, twins):
    """Equal, but for single precision: its rounding, and the values that it is too coarse for."""
    if isinstance(twins, (list, tuple)):
        ours, twins = ([item for item in items if not _vanishes(item)] for items in (ours, twins))
        return len(ours) == len(twins) and all(map(agree, ours, twins))
    if isinstance(ours, float) or isinstance(twins, float):
        return math.isclose(ours, twins, rel_tol=1e-6, abs_tol=1e-37)
    return ours == twins


def _vanishes(item):
    return isinstance(item, tuple) and len(item) == 3 and abs(item[2]) < 1e-18
