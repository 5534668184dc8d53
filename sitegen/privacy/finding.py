"""Something in a lecture that looks private."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from sitegen.digests import digest

Where = Literal["speech", "slide", "notes"]
ID_LENGTH = 8


class Kind(StrEnum):
    EMAIL = "e-mail address"
    PHONE = "phone number"
    STUDENT_NUMBER = "student number"
    NUMBER = "long number"  # With nothing to say what it is.
    PASSWORD = "password"
    MARKS = "names and marks"
    NAMES = "list of names"
    INBOX = "inbox or chat"
    SIGN_IN = "sign-in page"
    TURN = "another speaker"


@dataclass(frozen=True, slots=True)
class Finding:
    id: str  # The same for the same thing, in any lecture and at any time.
    kind: Kind
    where: Where
    start: float  # Zero in notes, like the end.
    end: float
    text: str

    @property
    def blocks(self) -> bool:
        """Whether it is personal data, which is not published unasked."""
        return self.kind is not Kind.TURN


def finding_id(value: str) -> str:
    return digest("".join(filter(str.isalnum, value.casefold())))[:ID_LENGTH]
