import itertools

import pytest

from genelore.runs import code_version

FILES = {
    "script.py": "from genelore.steps import train\ntrain()\n",
    "genelore/steps.py": "from genelore import registry\ndef train():\n    from genelore.scale import (\n  UNIT)\n",
    "genelore/scale.py": '"""Units."""\nUNIT = {"base": 1}\n',
    "genelore/registry.py": 'LIMIT = 1\nMETHODS = {"a": "genelore.learners:A"}\n',
    "genelore/learners.py": "A = 1\nB = 2\n",
    "genelore/unused.py": "C = 1\n",
}


@pytest.fixture
def version(tmp_path, monkeypatch):
    numbers = itertools.count()

    def version(file="", old="", new="", entry="genelore.learners:A"):
        library = tmp_path / str(next(numbers))
        (library / "genelore").mkdir(parents=True)
        for name, text in FILES.items():
            (library / name).write_text(text.replace(old, new) if name.endswith(f"{file}.py") else text)
        monkeypatch.setattr(code_version, "LIBRARY", library)
        return code_version.code_version(library / "script.py", entry)

    return version


@pytest.mark.parametrize(
    "edit",
    [
        ("scale", "Units.", "Other words."),
        ("scale", '{"base": 1}', "{\n    'base': 1,  # why\n}\n'''On the attribute.'''"),
        ("steps", "train():", 'train():\n    """Train."""\n'),
        ("registry", '{"a"', '{"b": "genelore.unused:C", "a"'),
        ("unused", "1", "2"),
    ],
)
def test_words_layout_and_other_methods_do_not_count(version, edit):
    assert version(*edit) == version()


@pytest.mark.parametrize("file", ["scale", "registry", "learners"])
def test_code_that_the_step_can_run_counts(version, file):
    assert version(file, "1", "3") != version()


def test_the_entry_in_use_counts(version):
    assert version(entry="genelore.learners:B") != version()
