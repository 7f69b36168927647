"""The libraries of the `documents` extra."""

from importlib import import_module
from types import ModuleType

from idgen.errors import InputError
from idgen.system.extras import install_remedy


def library(module: str, name: str) -> ModuleType:
    """Its absence fails only the file `name`, so that the rest of a folder is read."""
    try:
        return import_module(module)
    except ImportError:
        cause = f"reading it needs {module.partition('.')[0]}"
        raise InputError.at(name, None, cause, install_remedy("documents")) from None
