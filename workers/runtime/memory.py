"""Two settings of the libraries under torch, whose defaults suit a model that sees only a few shapes."""

import ctypes
import os
import platform

MIB = 2**20
# More than one step uses. Each takes most of a megabyte, and half a millisecond to build.
KERNELS_KEPT = 192
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_few_kernels() -> None:
    """oneDNN, and torch's wrapper of it, read these when the first product is computed."""
    for variable in "ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY":
        os.environ.setdefault(variable, str(KERNELS_KEPT))


def reuse_freed_memory() -> None:
    """glibc would hand each layer's temporaries back to the system, and the next would fault them in anew."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 * MIB)
        mallopt(_M_TRIM_THRESHOLD, 256 * MIB)
