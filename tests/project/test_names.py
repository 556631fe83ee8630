import ast
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pathlab


def test_a_type_has_one_meaning():
    homes = defaultdict(list)
    for file in Path(pathlab.__file__).parent.rglob("*.py"):
        for node in ast.parse(file.read_text(encoding="utf-8")).body:
            name = node.name if isinstance(node, ast.ClassDef) else ""
            if isinstance(node, ast.Assign):
                name = getattr(node.targets[0], "id", "")
            if name.lstrip("_")[:1].isupper() and not name.isupper():
                homes[name.lstrip("_")].append(file.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_timelines_need_no_widgets():
    program = """
import pkgutil, sys, pathlab.timelines as folder
for module in pkgutil.iter_modules(folder.__path__):
    __import__(f"pathlab.timelines.{module.name}")
print(sorted({"anywidget", "ipywidgets"} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.strip() == "[]", run.stderr
