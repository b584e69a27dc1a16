"""The options that choose, add and multiply features, against vw's."""

import shlex

import pytest

from differential import assert_close, assert_same, run_pyvw, run_vw
from feature_samples import examples
from support import environment, pyvw, refusal, vw

DATA, CLASSES = examples(150), examples(150, classes=3)

ALONE = [
    "--interactions ab abc aabb abcda",
    "--interactions a::b",
    "--hash_seed 7",
    "--leave_duplicate_interactions -q ab ba ab --cubic abc cba",
    "--leave_duplicate_interactions -q :: a: --cubic :::",
    "--permutations -q aa --cubic aab --interactions bbbb",
    "--ignore a b",
    "--keep ac d",
    "--ignore_linear a d -q ab",
    "--redefine x:=ab :=c -q xd ::",
    "--redefine x:=: a:=a -q xa --ngram x2",
    "--affix +2a,-3a,-1b,7c,+1",
    "--spelling a _ c",
    "--sort_features",
    "--feature_limit 2",
    "--feature_limit a1 b3 d0 -q ab",
]
MIXED = [
    "--hash all --hash_seed 99 --affix -2,+3d --spelling 9 b --ngram 2 --skips 1 -q a\\x84",
    "--redefine a:=bc --affix +1a --spelling a --ignore d --ignore_linear a -q :: -b 12",
    "--keep a b \\x85 --spelling d --sort_features --feature_limit 3 --permutations -q aa -b 5",
    "--feature_limit 4 --ngram 3 --affix +1a -b 7 --leave_duplicate_interactions -q a: :b",
    "--oaa 3 --ignore a --affix +2a --sort_features --cubic bcd --noconstant -b 10",
]


def quoted(flags):
    return shlex.join(flags.split())


def without_feature_counts(report):
    """vw counts the features that --ignore_linear leaves out."""
    lines = report.log.splitlines()
    lines = [line.rsplit(None, 1)[0] if line in report.table[2:] else line for line in lines]
    report.log = "\n".join(line for line in lines if not line.startswith("total feature"))
    return report


@pytest.mark.parametrize("flags", ALONE + MIXED)
def test_learning_matches_vw_and_models_go_both_ways(empty_folder, flags):
    data = CLASSES if "oaa" in flags else DATA
    reports = [
        run(data, f"{quoted(flags)} -f {empty_folder / name}")
        for run, name in ((run_pyvw, "ours"), (run_vw, "theirs"))
    ]
    assert_same(*(map(without_feature_counts, reports) if "ignore_linear" in flags else reports))

    expected = run_pyvw(data, f"-t -i {empty_folder}/ours").raw
    assert_close(run_vw(data, f"-t -i {empty_folder}/ours").raw, expected)
    assert_close(
        run_pyvw(data, f"-t -i {empty_folder}/theirs {forgotten_by_vw(flags)}").raw, expected
    )


def forgotten_by_vw(flags):
    names = ("leave_duplicate_interactions", "permutations", "sort_features", "feature_limit")
    names += ("keep",) * ("\\x85" in flags)
    forgotten = [f"--{option}" for option in flags.split("--") if option.startswith(names)]
    return quoted(" ".join(option.partition(" -")[0] for option in forgotten))


def test_the_unnamed_namespace_stays_ignored_in_a_model(empty_folder):
    expected = run_pyvw(DATA, f"--ignore ' ' -f {empty_folder}/ours").raw
    assert_close(run_vw(DATA, f"--ignore ' ' -f {empty_folder}/raw").raw, expected)
    assert_close(run_vw(DATA, rf"--ignore '\x20' -f {empty_folder}/escaped").raw, expected)
    expected = run_vw(DATA, f"-t -i {empty_folder}/ours").raw
    for model in ("ours", "raw", "escaped --ignore ' '"):
        assert_close(run_pyvw(DATA, f"-t -i {empty_folder}/{model}").raw, expected)
    assert "vw garbled --ignore" in refusal("-t", "-i", "escaped", exit_code=2)


def test_vw_refuses_a_limit_that_it_would_misread(empty_folder):
    flags = "--feature_limit ' 2'"
    assert_same(
        run_pyvw(DATA, f"{flags} -f {empty_folder}/ours"),
        run_vw(DATA, f"{flags} -f {empty_folder}/vw"),
    )
    expected = run_vw(DATA, f"-t -i {empty_folder}/vw {flags}").raw
    assert_close(run_pyvw(DATA, f"-t -i {empty_folder}/ours").raw, expected)
    with pytest.raises(AssertionError, match="unrecognised option '--escaped_limits'"):
        run_vw(DATA, f"-t -i {empty_folder}/ours")


def features(text, *flags):
    """The names and values that a learner sees."""
    line = pyvw("-t", "-a", "--noconstant", *flags, stdin=text).stdout.splitlines()[1]
    return sorted(":".join(item.split(":")[0:3:2]) for item in line.split("\t")[1:])


def test_left_out_features_are_gone_and_take_no_room():
    text = "|a x |b y:2 |c z\n"
    assert features(text, "--ignore", "a", "c", "-q", "ab") == ["b^y:2"]
    assert features(text, "--ignore_linear", "ab", "-q", "ab") == ["a^x*b^y:2", "c^z:1"]
    assert features("|a x:3 x:-2 x:-1 x\n", "--sort_features") == ["a^x:-2"]
    many = "|a " + " ".join(map(str, range(100_000))) + "\n"
    assert len(features(many, "--feature_limit", "2", "--cubic", "aaa")) == 2 + 4


def test_affixes_of_control_characters_match_vw():
    data, flags = "1 | a\x01bc \x02\x03d 1\x0c2\n0 | a c \x02 1\n" * 3, "--affix +2,-3 --spelling _"
    assert_same(run_pyvw(data, flags), run_vw(data, flags))


def test_a_file_after_many_values_is_the_input(empty_folder):
    (empty_folder / "c").write_text(DATA)
    assert "number of examples = 150" in pyvw("--ignore", "a", "b", "c").stderr


def test_options_given_with_a_model_join_its_own(empty_folder):
    (empty_folder / "data").write_text(DATA)
    pyvw("-d", "data", "--ignore", "a", "-f", "model")
    flags = ("-d", "data", "-t", "-i", "model", "--ignore", "b", "-p", "stdout", "--quiet")
    assert_close(pyvw(*flags).stdout.splitlines(), vw(*flags).stdout.splitlines())


def test_a_cache_follows_the_options(empty_folder):
    (empty_folder / "data").write_text(DATA)
    small_chunks = environment(PYVW_CHUNK_BYTES=300)
    for flags, is_rebuilt in [
        ("", True),
        ("--sort_features --feature_limit 2 --ignore_linear a -q ab", False),
        ("--ignore a", True),
        ("--ignore a", False),
        ("--keep a", True),
        ("--keep a --redefine a:=b", True),
        ("--affix +2a", True),
        ("--affix +2a --spelling b", True),
        ("--affix +2a --spelling b", False),
    ]:
        words = ["-d", "data", "-p", "-", *flags.split()]
        cached = pyvw(*words, "-c", env=small_chunks)
        assert cached.stdout == pyvw(*words).stdout
        assert ("creating cache_file" in cached.stderr) == is_rebuilt, flags


@pytest.mark.parametrize(
    "flags, hint",
    [
        ("--ignore z", "no namespace begins with 'z'"),
        ("--keep b z", "no namespace begins with 'z'"),
        ("--ignore_linear z", "no namespace begins with 'z'"),
        ("--redefine b:=z", "no namespace begins with 'z'"),
        ("--affix +1z", "no namespace begins with 'z'"),
        ("--spelling z", "no namespace begins with 'z'"),
        ("--feature_limit z3", "no namespace begins with 'z'"),
        ("--redefine x:=b -q bc", "no namespace begins with 'b' after --redefine"),
        ("--ignore a", "share the first letter 'a'"),
        ("--redefine x:=", "never moves the unnamed namespace"),
        ("--ignore b -q bc", "--ignore leaves out 'b'"),
        ("--keep b --affix +1b", r"add --keep '\x84'"),
        ("--redefine x:=bc -q xd --ignore 9 --affix +1 --spelling _ --feature_limit x2", None),
    ],
)
def test_an_option_that_did_nothing_gets_a_hint(flags, hint):
    log = pyvw(*flags.split(), stdin=DATA).stderr
    hints = [line for line in log.splitlines() if "hint:" in line]
    assert len(hints) == bool(hint) and all(hint in line for line in hints), hints


@pytest.mark.parametrize(
    "flags",
    [
        "--affix +8a",
        "--affix +2ab",
        "--affix " + ",".join(["+1a"] * 17),
        "--redefine ab",
        "--redefine xy:=a",
        "--feature_limit a",
        "--ignore=",
        "--sort_features --ngram 2",
    ],
)
def test_bad_settings_are_refused(flags):
    assert flags.split()[0].rstrip("=") in refusal(*flags.split(), exit_code=2)
