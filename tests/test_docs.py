"""Every command and program in the README and the manual runs, and every link leads somewhere."""

import re
import shutil
import socket
import sys

import pytest

from support import ROOT, SAMPLES, run, shell

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
COMMANDS, DATA = ("sh", "console", "python"), ("text", "json")

# Dask's commands go on running, as in terminals of their own. No server outlives the page.
PRELUDE = """
dask() {
    python -m dask "$@" 2> "$1.log" &
    until grep -qs 'Scheduler at\\|Registered to' "$1.log"; do kill -0 $!; sleep 0.1; done
}
trap 'set +e; cat *.log >&2; kill $(cat pyvw.pid)' ERR
trap 'jobs -p | xargs -r kill -9' EXIT
"""

# Signs that the examples have learned: a figure that a page prints, and its least value.
FIGURES = {
    "trainer.md": (r"^accuracy +(\S+)$", 0.7),
    "fit.md": (r"^ROC AUC +(\S+)$", 0.8),
    "tables-and-text.md": (r"^ROC AUC +(\S+)$", 0.75),
    "evaluate.md": (r"^ROC AUC +(\S+)$", 0.8),
    "python.md": (r"^(?:accuracy |\[)(0\.\d+)", 0.9),
    "serving.md": (r"^(\S+) first$", 0.1),
}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.S | re.M)


def script_and_output(page):
    """A page's blocks as one script, and the lines that the page says it prints."""
    script, shown = "", []
    for language, code in blocks(page):
        if language == "console":
            script += "".join(re.findall(r"^\$ (.*\n)", code, re.M))
            shown += [line for line in code.splitlines() if not line.startswith(("$ ", "..."))]
        elif language == "python":
            script += f"python - <<'END'\n{code}END\n"
        elif language == "sh" and "make test" not in code:  # test_install.py installs
            script += code
    return script, shown


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if script_and_output(page)[0]], ids=lambda page: page.name
)
def test_the_examples_print_what_is_shown(page, empty_folder):
    shutil.copytree(SAMPLES, "data")
    script, shown = script_and_output(page)
    process = shell(PRELUDE + script, HOST="127.0.0.1", PORT=free_port())
    assert set(shown) <= set((process.stdout + process.stderr).splitlines())
    if page.name in FIGURES:
        pattern, least = FIGURES[page.name]
        assert min(map(float, re.findall(pattern, process.stdout, re.M))) > least


def test_every_block_says_whether_it_runs():
    assert {language for page in PAGES for language, _ in blocks(page)} <= {*COMMANDS, *DATA}


def test_the_option_reference_is_current():
    generated = run([sys.executable], [DOCS / "generate.py"]).stdout
    assert (DOCS / "options.md").read_text() == generated, "run `make docs`"


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", SAMPLES / "README.md"],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_links_lead_to_pages_and_headings(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = (page.parent / name if name else page).read_text()
        headings = re.findall(r"^#+ (.*)", target, re.M)
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
        assert anchor in ["", *anchors], f"{name}#{anchor}"


def test_the_source_names_only_pages_that_exist():
    sources = [*ROOT.glob("pyvw_cli/**/*.py"), *ROOT.glob("kernels/**/*.py")]
    named = {name for path in sources for name in re.findall(r"docs/(\S+\.md)", path.read_text())}
    assert named and named <= {page.name for page in PAGES}
