"""Results depend on the rows and the flags, and on nothing else."""

import gzip

import pytest

from differential import assert_same, run_pyvw, run_vw
from support import HOUSES, REVIEWS, TOPICS, environment, pyvw

JOBS = [
    (REVIEWS, "--loss_function logistic --ngram 2 --l1 1e-5"),
    (HOUSES, "-q :: -c --passes 3"),
    (TOPICS, "--oaa 4 --probabilities --loss_function logistic --examples 555"),
    (TOPICS, "--oaa 10 --loss_function hinge -b 26"),
]
SETTINGS = [(1, 1), (64, 2), (1000, 3), (4097, 8), (1 << 22, 1)]


def split_up(chunk_bytes, threads):
    return environment(PYVW_CHUNK_BYTES=chunk_bytes, PYVW_THREADS=threads)


def results(report):
    return report.predictions, report.raw, report.table, report.summary


@pytest.mark.parametrize(("data", "flags"), JOBS)
def test_chunk_size_and_thread_count_change_nothing(data, flags, tmp_path):
    model = tmp_path / "model"
    training, scoring = f"{flags} -f {model}", f"-t -i {model}"

    def everything(**options):
        trained = results(run_pyvw(data, training, **options))
        return trained, model.read_bytes(), results(run_pyvw(data, scoring, **options))

    expected = everything()
    for setting in SETTINGS:
        assert everything(env=split_up(*setting)) == expected, setting


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_first_bad_line_is_the_one_reported(setting):
    lines = REVIEWS.read_text().splitlines(keepends=True)
    lines[700] = lines[710] = "oops | a\n"
    assert ":701:1" in pyvw(stdin="".join(lines), env=split_up(*setting), exit_code=1).stderr


@pytest.mark.parametrize(
    "source",
    ["", "-d -", "-d /dev/stdin", "all.vw", "--data=all.vw", "-d all.gz --compressed", "a.vw b.vw"],
)
def test_the_source_of_the_rows_changes_nothing(source, empty_folder):
    text = REVIEWS.read_bytes()
    middle = text.index(b"\n", len(text) // 2)
    files = {"all.vw": text, "all.gz": gzip.compress(text), "a.vw": text[:middle]}
    for name, content in (files | {"b.vw": text[middle + 1 :]}).items():
        (empty_folder / name).write_bytes(content)
    process = pyvw(*source.split(), "-p", "stdout", stdin=b"" if "." in source else text)
    assert process.stdout.splitlines() == run_pyvw(text).predictions


@pytest.mark.parametrize(("data", "flags"), JOBS)
def test_a_cpu_without_vector_extensions_gives_vws_numbers(data, flags):
    assert_same(run_pyvw(data, flags, env=environment(PYVW_CPU="generic")), run_vw(data, flags))


def test_wildcards_add_up_features_in_one_order_whatever_a_thread_has_seen(tmp_path):
    rows = "".join(f"{n % 3} |é a:.{n}3 |ж b:.7{n} |é c:{n}.1 d:.3\n" for n in range(300))
    models = set()
    for setting in SETTINGS:
        run_pyvw(f"{rows}1 |a x\n", f"-q :: -f {tmp_path}/model", env=split_up(*setting))
        models.add((tmp_path / "model").read_bytes())
    assert len(models) == 1
