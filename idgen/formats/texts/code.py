"""Which inline code is part of its sentence."""

import re

_NAME = re.compile(r"[-./~$@]{0,2}\w[\w./+-]{0,39}(?:\(\))?")
# As prose these would be resolved, and rewriting them would break the code.
_PRONOUN = re.compile(
    r"(?i)\b(?:i|me|my|mine|we|us|our|ours|you|your|yours|he|him|his|she|her|hers|it|its"
    r"|they|them|their|theirs|em|this|that|these|those|\w+sel(?:f|ves))\b"
)


def is_name(code: str) -> bool:
    """One word, such as `sift`, `.keep` or `main()`."""
    return bool(_NAME.fullmatch(code)) and not _PRONOUN.search(code)
