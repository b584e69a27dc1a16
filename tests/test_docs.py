"""The commands in the README and the recipes work, and the manual's links lead somewhere."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, SAMPLES, code_blocks, shell

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readme_prints_what_it_shows(empty_folder):
    shutil.copytree(SAMPLES, "data")
    process = shell(code_blocks(PAGES[0], "sh"))
    shown = re.search(r"^average  since.*?^average loss.*?$", PAGES[0].read_text(), re.S | re.M)[0]
    assert set(shown.splitlines()) - {"..."} <= set(process.stderr.splitlines())
    assert float(re.search(r"^ROC AUC +(\S+)$", process.stdout, re.M)[1]) > 0.8


def test_the_recipes_learn(empty_folder):
    page = ROOT / "docs" / "recipes.md"
    shutil.copytree(SAMPLES, empty_folder, dirs_exist_ok=True)
    Path("Makefile").write_text(code_blocks(page, "make"))
    output = shell(code_blocks(page, "sh") + "make -j3").stdout
    assert float(re.search(r"^accuracy +(\S+)$", output, re.M)[1]) > 0.7
    assert [json.loads(path.read_text())["auc"] > 0.8 for path in Path().glob("rate-*.json")] == [
        True
    ] * 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = (page.parent / name if name else page).read_text()
        headings = re.findall(r"^#+ (.*)", target, re.M)
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
        assert anchor in ["", *anchors], f"{name}#{anchor}"


def test_the_commands_for_fit_work(empty_folder):
    shutil.copytree(SAMPLES, empty_folder, dirs_exist_ok=True)
    assert "important columns: " in shell(code_blocks(ROOT / "docs" / "fit.md", "sh")).stdout


# The files that the manual's examples take for granted.
_USUAL_FILES = """
for name in train rows clicks; do cp data/reviews.train.vw $name.vw; done
cp data/reviews.test.vw test.vw
pyvw train.vw --loss_function logistic -f model --quiet
cp model monday.model; cp model tuesday.model
pyvw test.vw -t -i model -p predictions --quiet
"""
# Those with tests of their own, and the daemon's, which take a fixed port or Docker.
_TESTED_APART = ("README", "recipes", "fit", "tutorial", "bandits", "daemon")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if code_blocks(page, "sh") and page.stem not in _TESTED_APART],
    ids=lambda page: page.name,
)
def test_the_commands_run(page, empty_folder):
    shutil.copytree(SAMPLES, "data")
    commands = [line for line in code_blocks(page, "sh").splitlines() if "HOST" not in line]
    process = shell(_USUAL_FILES + "\n".join(commands))
    assert "error" not in process.stderr


@pytest.mark.parametrize(
    "page", [page for page in PAGES if code_blocks(page, "console")], ids=lambda page: page.name
)
def test_the_commands_print_what_is_shown(page, empty_folder):
    shutil.copytree(SAMPLES, "data")
    for session in re.split(r"^\$ ", code_blocks(page, "console"), flags=re.M)[1:]:
        command, *shown = session.splitlines()
        assert set(shown) - {"..."} <= set(shell(command).stdout.splitlines())
