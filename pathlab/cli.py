"""The `pathlab` command: copy the lessons out, and open them in JupyterLab."""

import argparse
import io
import sys
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"
_PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path) -> None:
    """Copy the files that `folder` lacks, leave every other alone, and say what was done."""
    copied, kept = 0, []
    for source in sorted(LESSONS.rglob("*")):
        name = source.relative_to(LESSONS)
        if source.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        target, content = folder / name, source.read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        if not (target.exists() or target.is_symlink()):
            _write_new(target, content)
            copied += 1
        elif not target.is_file() or target.read_bytes() != content:
            kept.append(name)
    print(f"The lessons are in {folder} ({copied} {'file' if copied == 1 else 'files'} copied).")
    for name in kept:
        print(f"Kept your {name}, which differs from the original.")
    if kept:
        print("To get an original back, rename your copy and run this command again.")


def _write_new(target: Path, content: bytes) -> None:
    file = target.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # or the next run would keep half a file as the learner's work
        raise


def open_lab(folder: Path, options: list[str]) -> None:
    # In this process, so that Ctrl+C reaches Jupyter alone and PATH plays no part.
    from jupyterlab.labapp import LabApp

    start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    LabApp.launch_instance(start + options)


def _parse(argv: list[str] | None) -> tuple[argparse.Namespace, list[str]]:
    """Our own arguments, and those to hand on to JupyterLab."""
    parser = argparse.ArgumentParser(prog="pathlab", description="A course in pathfinding.")
    commands = parser.add_subparsers(dest="command", required=True)
    lessons = commands.add_parser("lessons", help="copy the lessons out; never overwrites a file")
    lessons.add_argument("folder", metavar="FOLDER", help="where to put them")
    lab = commands.add_parser(
        "lab",
        help="copy the lessons out and open the first in JupyterLab",
        epilog="Other options go to JupyterLab: write them as --no-browser or --name=value.",
        allow_abbrev=False,
    )
    lab.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="pathlab-lessons",
        help="where to keep your lessons (default: %(default)s)",
    )
    # Declared, so that the 8890 of `--port 8890` is not taken for the folder.
    lab.add_argument("--port", type=int, help="the port for JupyterLab")
    args, options = parser.parse_known_args(argv)
    for option in options:
        if not option.startswith("-"):
            parser.error(
                f"did not expect {option!r}; put quotes round a folder name that has spaces, "
                "and write an option as --name=value"
            )
    if options and args.command == "lessons":
        parser.error(f"'lessons' takes only a folder, but was given {options[0]}")
    if args.command == "lab" and args.port is not None:
        options.append(f"--port={args.port}")
    return args, options


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output may be unable to spell the folder's name.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    args, options = _parse(argv)
    if not (LESSONS / FIRST_LESSON).is_file():
        sys.exit(f"pathlab: the lessons are missing from {LESSONS}; install pathlab again.")
    folder = Path(args.folder).expanduser().absolute()  # Windows shells leave ~ as it is
    try:
        copy_lessons(folder)
    except (FileExistsError, NotADirectoryError) as error:
        sys.exit(f"pathlab: a file is in the way of {error.filename}; choose another folder.")
    except OSError as error:
        place = error.filename or folder
        sys.exit(f"pathlab: cannot copy to {place} ({error.strerror}); choose another folder.")
    if args.command == "lab":
        open_lab(folder, options)
