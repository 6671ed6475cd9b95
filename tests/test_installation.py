"""The lock file fits pyproject.toml, and a system that nelsp cannot run on is told so."""

import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]


def test_the_lock_file_pins_every_declared_library():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    lists = [
        settings["build-system"]["requires"],
        settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"].values(),
        *settings["dependency-groups"].values(),
    ]
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    pins = [line.partition(" ;")[0].split("==") for line in lines if not line.startswith("#")]
    assert all(len(pin) == 2 for pin in pins), "a line is no plain pin"
    for wanted in (Requirement(text) for texts in lists for text in texts if isinstance(text, str)):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions and all(v in wanted.specifier for v in versions), f"{wanted}: scripts/lock"


def run(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def test_the_build_refuses_windows():
    result = run(
        "import runpy, sys; from unittest.mock import Mock\n"
        "sys.modules |= {'Cython.Build': Mock(), 'setuptools': Mock()}\n"
        "sys.platform = 'win32'; runpy.run_path('setup.py')"
    )
    assert result.returncode == 1
    assert result.stderr == "nelsp runs on Linux and macOS, not on win32. On Windows, use WSL 2.\n"


def test_an_old_prolog_is_named():
    result = run(
        "import nelsp, pyswip.core; pyswip.core.PL_VERSION = 80402\n"
        "with nelsp.KnowledgeBase() as kb: kb.read('Rex is a dog.'); kb.ask('Is Rex a cat?')"
    )
    assert "BackendError: Reasoning needs SWI-Prolog 9 or later, and this is 8.4." in result.stderr
