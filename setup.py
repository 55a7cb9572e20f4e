"""Builds the Cython kernels, with their declarations and the patterns' automaton.

G2G_CHECKED=1 adds bounds checks and AddressSanitizer.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("G2G_CHECKED") == "1"
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
if sys.platform == "win32":
    FLAGS = ["/O2"]
elif CHECKED:
    FLAGS = ["-O1", "-g1", "-D_GLIBCXX_ASSERTIONS", *SANITIZE]
else:
    # No fused multiply-add: every CPU must round alike, to give the same output.
    FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]


class BuildKernels(build_ext):
    """Also leaves the kernels beside their sources.

    Python prefers the current folder to an installed package, so after `pip install .` an import
    from inside the checkout would otherwise find no kernels.
    """

    def run(self) -> None:
        super().run()
        if not self.inplace:
            self.copy_extensions_to_source()


# The package's __init__ needs the kernels, so a bare one stands in while they are made.
sys.modules["g2g_ngram"] = ModuleType("g2g_ngram")
sys.modules["g2g_ngram"].__path__ = ["g2g_ngram"]
import_module("g2g_ngram.schema.declarations").write_declarations()
import_module("g2g_ngram.spans.compiler").write_automaton()

kernels = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        extra_compile_args=FLAGS,
        extra_link_args=SANITIZE,
    )
    for source in sorted(Path("g2g_ngram/core").rglob("*.pyx"))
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
    cmdclass={"build_ext": BuildKernels},
    options={
        # Objects built with and without the checks must not be taken for each other.
        "build": {"build_base": "build/checked" if CHECKED else "build"},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
