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
