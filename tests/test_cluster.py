"""`--scheduler`, on a real Dask cluster."""

import contextlib
import signal
import socket

import pytest

from cluster import LoopbackCluster
from sharding import summary, trained
from support import REVIEWS, TOPICS, environment, pyvw, refusal

pytestmark = [pytest.mark.usefixtures("empty_folder"), pytest.mark.xdist_group("cluster")]

# A worker runs this first. It then dies amid the second pass, with weights that no other has.
DOOM = """
import os, signal
from pyvw_cli.training.trainer import Trainer

def dask_setup(worker):
    consume = Trainer.consume

    def consume_and_die(trainer, job):
        is_later_pass = trainer.model.shared.time > trainer.progress.stats.loss.weight
        goes_on = consume(trainer, job)
        if is_later_pass:
            os.kill(os.getpid(), signal.SIGKILL)
        return goes_on

    Trainer.consume = consume_and_die
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with contextlib.closing(LoopbackCluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        yield cluster


def test_it_makes_the_model_that_threads_make(cluster, empty_folder):
    (empty_folder / "data").write_bytes(TOPICS.read_bytes())
    command = ["data", "--oaa", "auto", "--tfidf", "--passes", 3, "-c"]
    on_cluster = trained(empty_folder, *command, "--scheduler", cluster.address)
    assert on_cluster == trained(empty_folder, *command, "-k", "--workers", 2)


def test_a_worker_killed_in_mid_pass_changes_nothing(cluster, empty_folder):
    (empty_folder / "doom.py").write_text(DOOM)
    doomed = cluster.add_worker("--preload", str(empty_folder / "doom.py"))
    command = [REVIEWS, "--workers", 3, "--passes", 4, "--shuffle"]
    on_cluster = trained(empty_folder, *command, "--scheduler", cluster.address)
    assert doomed.wait(timeout=60) == -signal.SIGKILL
    assert on_cluster == trained(empty_folder, *command, env=environment(PYVW_THREADS=1))


def test_scoring_gives_one_machine_s_predictions(cluster):
    pyvw(REVIEWS, "--ftrl", "-f", "model")
    command = [REVIEWS, "-t", "-i", "model", "-p", "-"]
    alone, spread = pyvw(*command), pyvw(*command, "--scheduler", cluster.address, "--workers", 5)
    assert spread.stdout == alone.stdout and summary(spread) == summary(alone)


def test_a_bad_line_has_its_file_and_line(cluster, empty_folder):
    (empty_folder / "data").write_text("1 | a\n" * 90 + "one | a\n" + "1 | a\n" * 9)
    assert "error: data:91:1: the label 'one'" in refusal("data", "--scheduler", cluster.address)


def test_tls_with_no_certificate_is_one_message(cluster):
    assert "TLS" in refusal(REVIEWS, "--scheduler", cluster.address.replace("tcp", "tls"))


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and never listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert f"cannot reach the scheduler {address}" in refusal(REVIEWS, "--scheduler", address)
