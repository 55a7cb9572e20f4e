"""Builds the Cython kernels. G2G_CHECKED=1 adds bounds checks and AddressSanitizer."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("G2G_CHECKED") == "1"
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
if sys.platform == "win32":
    FLAGS = ["/O2"]
elif CHECKED:
    FLAGS = ["-O1", "-g1", "-D_GLIBCXX_ASSERTIONS", *SANITIZE]
else:
    # No fused multiply-add: every CPU must round alike, to give the same output.
    FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]

kernels = [
    Extension(
        f"g2g_ngram.core.{source.stem}",
        [source.as_posix()],
        language="c++",
        extra_compile_args=FLAGS,
        extra_link_args=SANITIZE,
    )
    for source in sorted(Path("g2g_ngram/core").glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        kernels,
        build_dir="build/checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
