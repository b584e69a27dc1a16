"""Settings for every test."""

import pytest
from hypothesis import HealthCheck, settings

from pyvw_cli.core import messages

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_verbosity():
    """A --quiet run in this process must not silence later tests."""
    with messages.using(messages.Verbosity()):
        yield


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """The working folder of the test, and of the processes that it starts."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def text(tmp_path):
    from converting import Converter

    return Converter("text", tmp_path)


@pytest.fixture
def table(tmp_path):
    from converting import Converter

    return Converter("table", tmp_path)
