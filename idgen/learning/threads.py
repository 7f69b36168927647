"""One BLAS thread. These matrices are too small to gain from more, and more would change the last digits."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[None]:
    # Setting a limit takes longer than scoring a sentence, and asking does not.
    if all(library.num_threads == 1 for library in _blas().lib_controllers):
        yield
        return
    with _blas().limit(limits=1):
        yield
