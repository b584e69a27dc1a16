"""The inputs by name. Each generated one has a stream number, which keeps it apart from others."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks.inputs import generators, tables, tutorial
from benchmarks.inputs.dataset import Dataset
from benchmarks.inputs.generators import CYRILLIC, LATIN, bandit_events, numbers, words

SIGNS = ["-1", "1"]
TOPIC_NAMES = "art,business,cars,food,health,music,politics,science,sport,travel"


def _text(name: str, stream: int, labels: Iterable[object] = SIGNS, **shape: object) -> Dataset:
    return Dataset(name, partial(generators.text, stream, labels=list(map(str, labels)), **shape))


def _public(name: str, lines: Callable[[], list[str]]) -> Dataset:
    return Dataset(name, lambda _seed: map(str.encode, lines()), endless=False)


TEXT = _text("text", 1)
TEXT_200 = TEXT.head("text-200-lines", 200)
NARROW = _text("narrow", 4, row_length=3)
WIDE = _text("wide", 5, row_length=10_000)
LONG_NAMES = _text("long-names", 6, spelling=words(prefix="catalogue/section/item_"))
NUMERIC_NAMES = _text("numeric-names", 7, spelling=numbers)
CYRILLIC_NAMES = _text("cyrillic", 8, spelling=words(CYRILLIC))
FLOAT_VALUES = _text("float-values", 9, valued=True)
DOCUMENTS = _text("documents", 13, [""] * 20)

TOPICS = _text("topics10", 2, range(1, 11))
TOPICS_200 = TOPICS.head("topics10-200-lines", 200)
TOPICS_2 = _text("topics2", 10, range(1, 3))
TOPICS_20 = _text("topics20", 11, range(1, 21))
TOPICS_100 = _text("topics100", 13, range(1, 101))
TOPICS_1000 = _text("topics1000", 12, range(1, 1001))
NAMED_TOPICS = _text("topics-named", 2, TOPIC_NAMES.split(","))
TOPIC_COSTS = _text(
    "topics-costs",
    2,
    (" ".join(f"{c + 1}:{abs(c - n) ** 0.5:.3g}" for c in range(10)) for n in range(10)),
)
TOPIC_SETS = _text(
    "topics-sets", 2, (",".join(map(str, sorted({n, n // 2, n * 7 % 10}))) for n in range(10))
)
TOPIC_SETS_100 = _text("topics100-sets", 13, (f"{n // 2},{50 + n * 7 % 50}" for n in range(100)))

CLICKS = Dataset("clicks", partial(generators.clicks, 3))
CLICK_IDS = Dataset(
    "clicks-ids",
    lambda seed: (re.sub(rb"\|u (\S+)", rb"|m id \1 |u", block) for block in CLICKS.blocks(seed)),
)
CLICK_TABLE = Dataset("click-table", lambda seed: tables.click_table(CLICKS.blocks(seed)))

EVENTS = Dataset("bandit-events", partial(bandit_events, 13))
COST_EVENTS = Dataset("cost-events", partial(bandit_events, 14, has_all_costs=True))
DECISIONS = Dataset("decision-log", partial(generators.decision_log, 13))

CORPUS = Dataset("corpus-jsonl", partial(tables.corpus, LATIN))
CYRILLIC_CORPUS = Dataset("cyrillic-jsonl", partial(tables.corpus, CYRILLIC))
CLICK_LOG = Dataset("click-log-tsv", tables.click_log)
CATEGORIES = Dataset("categories-csv", tables.categories, endless=False)

IMDB = _public("imdb", lambda: tutorial.imdb("train"))
IMDB_TEST = _public("imdb-test", lambda: tutorial.imdb("test"))
IMDB_CORPUS = _public("imdb-jsonl", lambda: tutorial.json_lines("imdb", "train"))
NEWS = _public("news", lambda: tutorial.news(multiclass=True)[0])
NEWS_TEST = _public("news-test", lambda: tutorial.news(multiclass=True)[1])
