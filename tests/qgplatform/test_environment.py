import stat
from base64 import b64encode, urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from qgplatform import cli, environment
from questions.core.errors import UserError


def test_racing_starts_agree_on_one_private_key(tmp_path):
    file = tmp_path / "secret.key"
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(lambda _: environment.key("QG_SECRET_KEY", tmp_path), range(16)))
    assert keys == {file.read_text()}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [file]


def test_a_key_in_the_environment_is_never_written_down(tmp_path, monkeypatch):
    monkeypatch.setenv("QG_SECRET_KEY", "given")
    assert environment.key("QG_SECRET_KEY", tmp_path) == "given"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "url", ["questions.example.edu", "ftp://example.edu", "https://example.edu/questions"]
)
def test_a_base_url_that_cannot_work_is_refused(monkeypatch, url):
    monkeypatch.setenv("QG_BASE_URL", url)
    with pytest.raises(UserError, match="QG_BASE_URL"):
        environment.base_url()


@pytest.mark.parametrize(
    ("read", "variable", "value"),
    [
        (environment.encryption_key, "QG_ENCRYPTION_KEY", "hunter2"),
        (environment.database, "DATABASE_URL", "postgres://qg:hunter2/#@localhost/qg"),
        (environment.database, "DATABASE_URL", "localhost hunter2"),
    ],
)
def test_a_bad_secret_setting_is_named_but_not_shown(tmp_path, monkeypatch, read, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(UserError, match=variable) as refusal:
        read(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_an_encryption_key_may_be_in_either_base64_alphabet(tmp_path, monkeypatch):
    monkeypatch.setenv("QG_ENCRYPTION_KEY", b64encode(b"\xfb\xff" * 16).decode())
    assert environment.encryption_key(tmp_path) == urlsafe_b64encode(b"\xfb\xff" * 16).decode()


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("QG_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(UserError, match="file/data cannot be made"):
        environment.data_folder()


def test_bad_input_is_one_sentence_and_status_2(tmp_path, capsys):
    assert cli.main(["outline", str(tmp_path / "missing.zip")]) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert "missing.zip" in output.err
    assert output.err.count("\n") == 1
