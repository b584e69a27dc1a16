"""A slow and obvious reader of the features in vw's JSON, and random objects to give it."""

import json
import math

import mmh3

KEYS = [
    "a",
    "b",
    "ab",
    "User",
    "12",
    "é",
    "x y",
    " a",
    "k:|",
    "",
    "a_key_of_over_thirty_two_bytes_long",
]
STRINGS = [*KEYS, "two words", "7", "\ttab\n", '"\\/', "😀 слово", "a,b}]", "w" * 32, "v" * 70]
NUMBERS = [0, 1, 1, -1, 2, 0.5, 0.1234, -12345.678901234, 1e-7, 3e12, 10**18]


def random_features(rng, depth=0):
    def value():
        kind = rng.randrange(8 if depth < 3 else 6)
        if kind == 7:
            choices = [*NUMBERS, random_features(rng, depth + 2)]
            return rng.choices(choices, k=rng.randrange(5))
        if kind == 6:
            return random_features(rng, depth + 1)
        return rng.choice([NUMBERS, NUMBERS, STRINGS, STRINGS, [True], [False]][kind])

    members = {rng.choice(KEYS): value() for _ in range(rng.randrange(6))}
    if rng.random() < 0.1:
        members["_text"] = " ".join(rng.choices(STRINGS, k=3))
    if rng.random() < 0.1:
        members["_other"] = [value(), {"k": value()}, None]
    return dict(rng.sample(list(members.items()), len(members)))


def dumped(content, rng):
    separators = rng.choice([(",", ":"), (", ", ": "), (" ,\t", " : ")])
    return json.dumps(content, separators=separators, ensure_ascii=rng.random() < 0.5)


class JsonTwin:
    def __init__(self, hash_all=False, seed=0, chains=False, is_dsjson=False):
        self.is_dsjson = is_dsjson
        self.hash_all, self.seed, self.chains = hash_all, seed, chains

    def hash(self, name, seed):
        name = name.encode(errors="surrogateescape")
        if not self.hash_all:
            name = name.strip(bytes(range(33)))
            if not name or name.isdigit():
                return (int(name or b"0") + seed) % 2**32
        return mmh3.hash(name, seed, signed=False)

    def lines(self, line):
        """The letter, hash and value of each feature of the object, and then of each action."""
        pairs = json.loads(line.decode(errors="surrogateescape"), object_pairs_hook=tuple)
        if self.is_dsjson:
            pairs = next(value for key, value in pairs if key == "c")
        lists = (value for name in ("_multi", "_slots") for key, value in pairs if key == name)
        actions = [action for value in lists for action in value or ()]
        return [list(self.features(" ", members)) for members in (pairs, *actions)]

    def features(self, title, members):
        letter, seed = (
            (title.encode(errors="surrogateescape") or b"\0")[0],
            self.hash(title, self.seed),
        )
        if isinstance(members, list):
            place = 0
            for item in members:
                if isinstance(item, tuple):
                    yield from self.features(title, item)
                    continue
                if item and not math.isnan(item):
                    yield letter, (seed + place) % 2**32, float(item)
                place += 1
            return
        for key, value in members:
            if key == "_text" and value:
                words = value.translate(str.maketrans("\t:|", " __")).split(" ")
                yield from ((letter, self.hash(word, seed), 1.0) for word in words if word)
            elif key.startswith("_"):
                pass
            elif isinstance(value, (tuple, list)):
                yield from self.features(key, value)
            elif isinstance(value, str):
                word = value.translate(str.maketrans(" \t:|", "____"))
                chained = self.hash(word, self.hash(key, seed))
                yield letter, chained if self.chains else self.hash(key + word, seed), 1.0
            elif value and not math.isnan(value):
                yield letter, self.hash(key, seed), float(value)
