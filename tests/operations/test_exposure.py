import pytest

from gamenight.operations.doctor import examine


async def warnings_about(folder, settings, mode):
    for name, content in (("gamenight.toml", settings), ("token", ""), ("gamenight.db", "")):
        (folder / name).write_text(content)
        (folder / name).chmod(mode)
    report = await examine(folder / "gamenight.toml", str(folder / "gamenight.db"))
    return [each.remedy.rpartition("/")[2] for each in report["settings"] if each.status != "ok"]


DISCORD = '[discord]\ntokenFile = "token"'  # it is empty, so Discord is never asked


@pytest.mark.parametrize(
    ("address", "mode", "exposed"),
    [
        ("gamenight.db", 0o600, []),
        ("gamenight.db", 0o640, ["token", "gamenight.db"]),
        ("postgresql://bot@localhost:5432/x", 0o644, ["token", "gamenight.db"]),
        ("postgresql://bot:pw@localhost/x", 0o604, ["gamenight.toml", "token", "gamenight.db"]),
    ],
)
async def test_doctor_names_each_file_with_a_secret_that_others_can_read(
    tmp_path, address, mode, exposed
):
    assert await warnings_about(tmp_path, f'database = "{address}"\n{DISCORD}', mode) == exposed
