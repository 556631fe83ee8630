"""The record of every version of the lessons that a release has shipped.

Each commit on main is a release. The record is made afresh from the history and the files as they
stand, so a version that was never committed drops out again.
"""

import subprocess
import sys

import nbformat

from pathlab.course import course_files, file_mark, read_marks, text_mark

FIRST_RELEASE = "d728e91"
RECORD = "pathlab/shipped.txt"


def git(root, *words):
    """What git prints, or nothing if there is no git or no such history, as in a ZIP archive."""
    try:
        run = subprocess.run(["git", "-C", root, *words], capture_output=True)
    except FileNotFoundError:
        return b""
    return b"" if run.returncode else run.stdout


def files_at(root, *commits):
    """The name and content of each version of a lesson that the commits hold, in their order."""
    listed = (git(root / "notebooks", "ls-tree", "-rz", commit).decode() for commit in commits)
    for entry in dict.fromkeys("".join(listed).split("\0")[:-1]):
        about, name = entry.split("\t")
        yield name, git(root, "cat-file", "blob", about.split()[-1])


def commits(root, span):
    """Those that changed a lesson, the newest first."""
    return git(root, "rev-list", "--full-history", span, "--", "notebooks").decode().split()


def holds_a_passed_verdict(lesson):
    cells = nbformat.reads(lesson.decode(), as_version=4).cells
    verdicts = [cell for cell in cells if "verdict" in cell.metadata.get("tags", [])]
    shown = [out.get("data", {}).get("text/plain", "") for cell in verdicts for out in cell.outputs]
    return any(words.startswith("Passed") for words in shown)


def record(root, first_release=FIRST_RELEASE):
    """Rewrite the record, and return the names of the files that it did not know before."""
    files, known = course_files(root / "notebooks"), read_marks(root / RECORD)
    for name, content in files.items():
        if name.endswith(".ipynb") and holds_a_passed_verdict(content):
            sys.exit(f"notebooks/{name} holds someone's answers, so nothing was recorded.")
    first = [text_mark(*file) for file in files_at(root, first_release)]
    past = files_at(root, *commits(root, f"{first_release}..HEAD"), first_release)
    marks = {*first, *(file_mark(*file) for file in [*past, *files.items()])}
    if not first:  # with no history to go by, nothing may be forgotten
        marks |= known
    (root / RECORD).write_bytes("".join(f"{mark}\n" for mark in sorted(marks)).encode())
    return [name for name, content in files.items() if file_mark(name, content) not in known]


def publishable(root):
    """The lessons by name, each as last recorded: a file edited since may hold answers."""
    known, files = read_marks(root / RECORD), {}
    for name, content in course_files(root / "notebooks").items():
        if file_mark(name, content) in known:
            files[name] = content
        elif any(mark.startswith(f"file {name} ") for mark in known):
            files[name] = last_recorded(root, name, known)
            print(f"notebooks/{name} has been edited; using its last recorded version.")
        else:
            print(f"notebooks/{name} is no recorded part of the course; leaving it out.")
    return files


def last_recorded(root, name, known):
    for commit in commits(root, "HEAD"):
        content = git(root, "show", f"{commit}:./notebooks/{name}")
        if file_mark(name, content) in known:
            return content
    sys.exit(
        f"notebooks/{name} has been edited and may hold answers, so nothing was published. Move it "
        "elsewhere, and put the original back from the project's archive. If you meant to change "
        'the course itself, see "Edit a lesson" in docs/contributing.md.'
    )
