from importlib import metadata
from pathlib import Path

import pytest

from genelore.cli.main import main


@pytest.fixture
def genelore(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def genelore(*arguments):
        monkeypatch.setattr("sys.argv", ["genelore", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return genelore


def test_version(genelore):
    assert genelore("--version") == (0, f"genelore {metadata.version('genelore')}\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output=go.gaf"], "replace it with --force"),
        (["--output=model.npz", "--force"], "is also an input"),
        (["--output=.", "--force"], "is a folder"),
        (["--output=go.gaf", "--force"], "damaged"),
    ],
)
def test_predict_fails_in_one_line_and_destroys_nothing(genelore, arguments, cause):
    Path("go.gaf").write_text("mine")
    whole = (Path(__file__).parents[1] / "function/format_1_model.npz").read_bytes()
    Path("model.npz").write_bytes(whole[: len(whole) // 2])
    status, said = genelore("predict", "model.npz", "--feature=table=new.tsv", *arguments)
    assert status == 2 and cause in said and len(said.splitlines()) == 1
    assert Path("go.gaf").read_text() == "mine"
