"""Cutting a stream of texts into batches. Short ones take far less time together than one by one."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
_MOST_TEXTS, _MOST_CHARACTERS = 96, 10_000  # larger batches fall out of the processor's cache


def batches(
    items: Iterable[Item],
    characters: Callable[[Item], int],
    *,
    grows: bool = False,
    has_more: Callable[[Item], bool] = lambda _: True,
) -> Iterator[list[Item]]:
    """In order, with a long text alone. What came before an error in `items` is given before it is raised.

    If it `grows`, it begins with one and never holds many more than it has given. A batch also ends
    unless `has_more` says that the next item would come without a wait.
    """
    batch: list[Item] = []
    size, most = 0, 1 if grows else _MOST_TEXTS
    try:
        for item in items:
            if batch and size + characters(item) > _MOST_CHARACTERS:
                yield batch
                batch, size = [], 0
            batch.append(item)
            size += characters(item)
            if len(batch) == most or size > _MOST_CHARACTERS or not has_more(item):
                yield batch
                batch, size, most = [], 0, min(2 * most, _MOST_TEXTS)
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
