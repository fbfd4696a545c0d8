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
