"""The errors and warnings that idgen raises. Each message says where, what and what to do next."""


class IdgenError(Exception):
    """Base of every error that a user can cause and mend."""


class InputError(IdgenError):
    """A text, corpus or corrections file that cannot be used."""

    @classmethod
    def at(cls, path: object, line: int | None, cause: str, remedy: str) -> "InputError":
        place = f"{path}:{line}" if line else f"{path}"
        return cls(f"{place}: {cause}; {remedy}")


class LimitError(InputError):
    """Input past one of the stated limits."""


class OutputError(IdgenError):
    """A result that cannot be written."""


class ConfigError(IdgenError):
    """A setting that is unknown, out of range or at odds with the library."""


class LibraryError(IdgenError):
    """A library file that is missing, damaged, foreign or too new."""


class SetupError(IdgenError):
    """A model or an optional package that is not installed."""


class WorkerError(IdgenError):
    """A worker process that kept dying on one piece of work."""


class IdgenWarning(UserWarning):
    """Input that was used, but repaired or doubtful."""
