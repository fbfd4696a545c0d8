import psutil
import pytest

from genelore.runs import memory


@pytest.mark.parametrize(
    ("membership", "limits", "expected"),
    [
        ("0::/jobs/one", {"jobs/memory.max": 600 * 10**6, "jobs/one/memory.max": "max"}, 600),
        ("5:cpu:/\n4:memory:/not/mounted", {"memory/memory.limit_in_bytes": 700 * 10**6}, 700),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63}, psutil.virtual_memory().total // 10**6),
    ],
)
def test_the_least_limit_holds(tmp_path, monkeypatch, membership, limits, expected):
    for name, text in {"membership": membership, **limits}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "MEMBERSHIPS", tmp_path / "membership")
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    assert memory.memory_mb() == expected
