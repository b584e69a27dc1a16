"""The limits of containers, on copies of the files that Linux shows in them."""

import os

import pytest

from pyvw_cli.core import machine

V2 = "30 25 0:26 {root} {top} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1 = (
    "31 25 0:27 {root} {top}/cpuset rw - cgroup cgroup rw,cpuset\n"
    "32 25 0:28 {root} {top}/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct\n"
    "33 25 0:29 {root} {top}/memory rw - cgroup cgroup rw,memory\n"
    "34 25 0:30 / {top}/unified rw - cgroup2 cgroup2 rw\n"
)
V1_GROUPS = "5:cpuset:/\n4:cpu,cpuacct:{0}\n3:memory:{0}\n1:name=systemd:/\n0::/\n"


def v2(folder, quota="max", memory="max"):
    return {f"{folder}/cpu.max": f"{quota} 100000", f"{folder}/memory.max": memory}


def v1(folder, quota=-1, memory=9223372036854771712):
    return {
        f"cpu,cpuacct/{folder}/cpu.cfs_quota_us": quota,
        f"cpu,cpuacct/{folder}/cpu.cfs_period_us": 100000,
        f"memory/{folder}/memory.limit_in_bytes": memory,
    }


@pytest.mark.parametrize(
    ("groups", "mounts", "root", "files", "cores", "memory"),
    [
        ("0::/\n", V2, "/", v2(".", 150000, 5000), 2, 5000),
        ("0::/a/b:c\n", V2, "/", v2("a", 300000, 9000) | v2("a/b:c", "max", 7000), 3, 7000),
        ("0::/a/b\n", V2, "/", v2("a", 400000, 6000) | v2("a/b", 20000, 7000), 1, 6000),
        ("0::/a\n", V2, "/", v2("a") | v2("b", 100000, 1), 64, None),
        (V1_GROUPS.format("/a/b"), V1, "/", v1("a", 200000, 4096) | v1("a/b"), 2, 4096),
        (V1_GROUPS.format("/docker/1"), V1, "/docker/1", v1(".", 500000, 8192), 5, 8192),
        (V1_GROUPS.format("/docker/1/a"), V1, "/docker/1", v1(".") | v1("a", 1000, 4096), 1, 4096),
        (V1_GROUPS.format("/"), V1, "/", v1("."), 64, None),
        ("", "", "/", {}, 64, None),
    ],
)
def test_the_tightest_limit_holds(
    groups, mounts, root, files, cores, memory, tmp_path, monkeypatch
):
    top = tmp_path / "c group"
    mounts = mounts.format(root=root, top=str(top).replace(" ", r"\040"))
    for name, content in ({"../cgroup": groups, "../mountinfo": mounts} | files).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(f"{content}\n")
    monkeypatch.delenv("PYVW_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(machine, "_PROCESS", str(tmp_path))
    for name in ("_mounts", "_cpu_limits", "_memory_limits"):
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    assert (machine.core_count(), machine.memory_size()) == (cores, memory or physical)
