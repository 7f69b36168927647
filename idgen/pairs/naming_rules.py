"""What follows from the names that a document itself gives."""

import numpy as np

from idgen.pairs import columns as c
from idgen.pairs.candidates import Pairs
from idgen.pairs.naming_columns import defined_term, designated, designation, has_alias, spelling


def definition(pairs: Pairs) -> np.ndarray:
    return pairs.same(defined_term) & ~pairs.both(has_alias)


def alias(pairs: Pairs) -> np.ndarray:
    return pairs.same(defined_term) & pairs.both(has_alias)


def respelt_name(pairs: Pairs) -> np.ndarray:
    return pairs.same(spelling) & ~pairs.same(c.core) & ~pairs.same(c.first_conjunct)


def same_designation(pairs: Pairs) -> np.ndarray:
    return pairs.same(designated) & (pairs.table.firsts[pairs.b] > pairs.table.lasts[pairs.a])


def other_designation(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(designation)
    return (first[:, 0] >= 0) & (first[:, 0] == second[:, 0]) & (first[:, 1] != second[:, 1])
