"""`pyvw text` and `pyvw table`, beside the loops and data frames that they replace."""

from benchmarks import tables, tutorial
from benchmarks.generators import CYRILLIC, LATIN
from benchmarks.inputs import Dataset
from benchmarks.workload import Workload

CORPUS = Dataset("corpus-jsonl", lambda: tables.corpus(LATIN))
CYRILLIC_CORPUS = Dataset("cyrillic-jsonl", lambda: tables.corpus(CYRILLIC))
IMDB = Dataset("imdb-jsonl", tables.imdb, endless=False, available=tutorial.DATASETS.is_dir())
CLICK_LOG = Dataset("click-log-tsv", tables.click_log)
CATEGORIES = Dataset("categories-csv", tables.categories, endless=False)

TEXT = "text {data} --positive pos"
TABLE = "table {data} --no-header --label c1"


def plain(name: str) -> str:
    return f"-m benchmarks.plain_converters {name} {{data}}"


WORKLOADS = [
    Workload("text-imdb", IMDB, TEXT, peer=plain("findall_loop")),
    Workload("text-latin", CORPUS, TEXT, share=0.2, peer=plain("findall_loop")),
    Workload("text-cyrillic", CYRILLIC_CORPUS, TEXT, share=0.2, peer=plain("findall_loop")),
    Workload("table-hash", CLICK_LOG, TABLE, share=2, peer=plain("csv_loop")),
    Workload("table-dftovw", CLICK_LOG, TABLE, share=0.04, peer=plain("dftovw"), headline=False),
    *(
        Workload(
            f"fit-{name}",
            CATEGORIES,
            f"table {{data}} --encode {name} --fit-only -f encoder",
            peer=plain(name),
        )
        for name in ("lsa", "svd", "entropy")
    ),
]
