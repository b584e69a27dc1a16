"""`pyvw text` and `pyvw table`, beside the loops and data frames that they replace."""

from benchmarks.inputs.catalog import CATEGORIES, CLICK_LOG, CORPUS, CYRILLIC_CORPUS, IMDB_CORPUS
from benchmarks.programs import script
from benchmarks.workload import Workload

TEXT = "text {data} --positive pos"
TABLE = "table {data} --no-header --label c1"
FINDALL_LOOP = script("python", "converters", "findall_loop")
CSV_LOOP = script("python", "converters", "csv_loop")
DFTOVW = script("vw-pypi", "converters", "dftovw")

BENCHMARKS = [
    Workload("text-imdb", IMDB_CORPUS, TEXT, peer=FINDALL_LOOP),
    Workload("text-latin", CORPUS, TEXT, share=0.2, peer=FINDALL_LOOP),
    Workload("text-cyrillic", CYRILLIC_CORPUS, TEXT, share=0.2, peer=FINDALL_LOOP),
    Workload("table-hash", CLICK_LOG, TABLE, share=2, peer=CSV_LOOP),
    Workload("table-dftovw", CLICK_LOG, TABLE, share=0.04, peer=DFTOVW, headline=False),
    *(
        Workload(
            f"fit-{name}",
            CATEGORIES,
            f"table {{data}} --encode {name} --fit-only -f encoder",
            peer=script("scikit-learn", "converters", name),
        )
        for name in ("lsa", "svd", "entropy")
    ),
]
