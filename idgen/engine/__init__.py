"""The instance library and the descent through it. Arrays only: nothing here knows of language."""

from idgen.engine.confidence import confidence_of
from idgen.engine.criteria import CRITERIA
from idgen.engine.descent import Descent, Step, Trace
from idgen.engine.instances import Instances, concatenate
from idgen.engine.library import Library, load_library, save_library

__all__ = [
    "CRITERIA",
    "Descent",
    "Instances",
    "Library",
    "Step",
    "Trace",
    "concatenate",
    "confidence_of",
    "load_library",
    "save_library",
]
