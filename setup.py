"""Compiles the Cython modules. All other settings are in pyproject.toml."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

if sys.platform not in ("linux", "darwin"):
    raise SystemExit(
        f"nelsp runs on Linux and macOS, not on {sys.platform}. On Windows, use WSL 2."
    )

for folder in ("prolog", "theories", "translators"):
    if not Path("nelsp", folder).is_dir():
        raise SystemExit(
            f"nelsp/{folder} must be a symbolic link to ../{folder}, or the package would lack it. "
            "Clone again with: git clone -c core.symlinks=true"
        )

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [str(source)],
        language="c++",
        extra_compile_args=["-g0"],  # debugging symbols slow the build
    )
    for source in sorted(Path("nelsp").rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(extensions, build_dir="build", language_level=3),
    options={"build_ext": {"parallel": True}},
)
