import os
import subprocess
import sys

import pytest

from pathlab import cli
from pathlab.course import FIRST_LESSON, GIVEN

FILES = {"00_start_here.ipynb": b"zero\n", "01_next.ipynb": b"one\r\n", "maps/a.png": b"\x89\x00"}


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != GIVEN]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A three-file course, and an empty working folder."""
    for name, content in (FILES | {".ipynb_checkpoints/old.ipynb": b"old"}).items():
        path = tmp_path / "course" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    monkeypatch.setattr("pathlab.course.LESSONS", tmp_path / "course")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def test_lessons_are_copied_byte_for_byte(course, capsys):
    cli.main(["lessons", "my course/Zoë"])
    assert files_in(course / "my course" / "Zoë") == FILES
    assert "3 files copied" in capsys.readouterr().out


def test_changed_files_are_kept_and_missing_ones_come_back(course, capsys):
    cli.main(["lessons", "."])
    mine = {"01_next.ipynb": b"two\r\n", "notes.txt": b"mine"}
    for name, content in mine.items():
        (course / name).write_bytes(content)
    (course / "maps" / "a.png").unlink()
    capsys.readouterr()
    cli.main(["lessons", "."])
    assert files_in(course) == FILES | mine
    said = capsys.readouterr().out
    assert "1 file copied" in said
    assert "01_next" not in said


def test_a_tilde_is_the_home_folder(course, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(course / "home"))
    cli.main(["lessons", "~/course"])
    assert files_in(course / "home" / "course") == FILES


@pytest.mark.parametrize("folder", ["essay.txt", "essay.txt/inside"])
def test_a_file_in_place_of_the_folder_is_named_and_unharmed(course, folder):
    (course / "essay.txt").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=r"essay\.txt.*choose another folder"):
        cli.main(["lessons", folder])
    assert files_in(course) == {"essay.txt": b"mine"}


def test_an_install_without_lessons_says_so(course):
    (course.parent / "course" / FIRST_LESSON).unlink()
    with pytest.raises(SystemExit, match="install pathlab again"):
        cli.main(["lessons", "out"])


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("", "required"),
        ("lessons", "FOLDER"),
        ("lessons my course", "quotes"),
        ("lab my course", "quotes"),
        ("lab one --notebook-dir two", "one folder"),
        ("lessons out --force", "only a folder"),
    ],
)
def test_a_wrong_command_gets_advice_and_writes_nothing(course, capsys, command, advice):
    with pytest.raises(SystemExit):
        cli.main(command.split())
    assert advice in capsys.readouterr().err
    assert files_in(course) == {}


@pytest.mark.parametrize(
    ("command", "folder", "options"),
    [
        ("lab", "pathlab-lessons", []),
        ("lab --port 8890", "pathlab-lessons", ["--port=8890"]),
        ("lab --ip 127.0.0.1", "pathlab-lessons", ["--ip=127.0.0.1"]),
        ("lab --ip 127.0.0.1 out", "out", ["--ip=127.0.0.1"]),
        ("lab --ip=127.0.0.1 out", "out", ["--ip=127.0.0.1"]),
        ("lab out --browser firefox -y", "out", ["--browser=firefox", "-y"]),
        ("lab --ServerApp.port_retries 0", "pathlab-lessons", ["--ServerApp.port_retries=0"]),
        ("lab --allow-root out --log-level WARN", "out", ["--allow-root", "--log-level=WARN"]),
        ("lab --notebook-dir out", "out", []),
        ("lab --ServerApp.root_dir=out", "out", []),
        ("lab --no-browser out", "out", ["--no-browser"]),
        ("lab out --no-browser", "out", ["--no-browser"]),
    ],
)
def test_lab_leaves_token_and_address_to_jupyter(course, monkeypatch, command, folder, options):
    launches = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.append)
    cli.main(command.split())
    assert files_in(course / folder) == FILES
    assert os.listdir(course) == [folder]
    start = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert launches == [[f"--ServerApp.root_dir={course / folder}", start, *options]]


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("inside", [".", "maps"])
@pytest.mark.parametrize("command", ["lab", "lab term/mine", "lab mine", "lessons term/mine"])
def test_inside_a_copy_that_copy_is_meant(course, monkeypatch, capsys, command, inside, has_record):
    monkeypatch.setattr(cli, "open_lab", lambda folder, options: None)
    copy = course / "term" / "mine"
    cli.main(["lessons", "term/mine"])
    if not has_record:
        (copy / GIVEN).unlink()
    monkeypatch.chdir(copy / inside)
    cli.main(command.split())
    assert f"are in {copy} (0 files" in capsys.readouterr().out
    assert files_in(copy) == FILES


def test_inside_a_copy_another_name_is_another_copy(course):
    cli.main(["lessons", "."])
    cli.main(["lessons", "fresh"])
    assert files_in(course / "fresh") == FILES


def test_one_stray_lesson_does_not_make_a_copy(course, monkeypatch):
    monkeypatch.setattr(cli, "open_lab", lambda folder, options: None)
    (course / FIRST_LESSON).write_bytes(b"downloaded")
    cli.main(["lab"])
    assert sorted(os.listdir(course)) == [FIRST_LESSON, "pathlab-lessons"]


@pytest.mark.parametrize("command", ["lab", "lessons .", "lessons inner"])
def test_the_originals_are_no_place_for_a_copy(course, monkeypatch, command):
    monkeypatch.chdir(course.parent / "course")
    before = files_in(course.parent)
    with pytest.raises(SystemExit, match="for the originals"):
        cli.main(command.split())
    assert files_in(course.parent) == before


def test_python_m_pathlab_needs_no_path_and_no_unicode_console(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pathlab", "lessons", "课程"],
        cwd=tmp_path,
        env=os.environ | {"PATH": "", "PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    assert (tmp_path / "课程" / FIRST_LESSON).is_file()
