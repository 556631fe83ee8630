"""The conda and Binder package lists must stay in step with pyproject.toml."""

import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONDA_NAMES = {"matplotlib": "matplotlib-base"}  # conda's "matplotlib" brings Qt with it


@pytest.mark.parametrize("file", ["environment.yml", "binder/environment.yml"])
def test_conda_installs_what_pip_does(file):
    environment = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))
    python, *packages, pip, from_pip = environment["dependencies"]
    assert python.removeprefix("python=") in SpecifierSet(PROJECT["requires-python"])
    assert {need.name: need.specifier for need in map(Requirement, packages)} == {
        CONDA_NAMES.get(need.name, need.name): need.specifier
        for need in map(Requirement, PROJECT["dependencies"])
    }
    assert pip == "pip"
    # conda runs pip in the folder of the environment file.
    [project] = from_pip["pip"]
    assert ((ROOT / file).parent / project.removeprefix("-e ")).resolve() == ROOT.resolve()
