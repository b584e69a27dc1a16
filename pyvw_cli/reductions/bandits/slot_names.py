"""For --audit, names the features of the event that was made for a slot."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.slots import SLOT_INDEX_NAMESPACE, SlotLines

_FNV_PRIME = 16777619


def name_slot_features(
    maker: SlotLines, bits: int, indices: list[int], words: dict[int, bytes]
) -> dict[int, bytes]:
    """`indices` are those of one action's line, and `words` names the input's own."""
    shift, mask, wanted = maker.event.table.width_bits, (1 << bits) - 1, set(indices)
    constant, config = CONSTANT_HASH << shift & mask, maker.plain
    names = {constant: words.get(constant, b"")}
    groups: dict[int, dict[int, bytes]] = defaultdict(dict)
    for line in range(maker.event.line_count + 1):
        for letter, own in _features_of(maker.lines, line):
            if (index := own << shift & mask) not in wanted:
                continue
            name = words.get(index, b"")
            if letter == SLOT_INDEX_NAMESPACE:
                slot = maker.index_hashes.bytes.cast("I").tolist().index(own)
                name, config = b"_ccb_slot_index^index%d" % slot, maker.indexed
            groups[letter][index] = names[index] = name
    terms = iter(config.interactions.bytes.cast("I").tolist())
    for order in terms:
        factors = (groups[letter].items() for letter in itertools.islice(terms, order))
        for chosen in itertools.product(*factors):
            index = 0
            for own, _ in chosen:
                index = index * _FNV_PRIME ^ own
            names.setdefault(index & mask, b"*".join(name for _, name in chosen))
    return names


def _features_of(lines: Batch, line: int) -> Iterator[tuple[int, int]]:
    """Each one's namespace and hash."""
    for at in range(lines.examples[line].first_segment, lines.examples[line + 1].first_segment):
        segment = lines.segments[at]
        for feature in range(segment.first_feature, lines.segments[at + 1].first_feature):
            yield segment.namespace, lines.hashes[feature]
