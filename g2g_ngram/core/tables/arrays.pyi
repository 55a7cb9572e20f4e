from typing import Any, TypeAlias

from numpy.typing import NDArray
from typing_extensions import Buffer

# Contiguous memory. Before Python 3.12, numpy's types do not say that an array is a buffer.
Block: TypeAlias = Buffer | NDArray[Any]
