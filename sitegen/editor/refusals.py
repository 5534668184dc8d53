"""Why a request was not carried out. The message is for the author."""

from sitegen.errors import SitegenError


class RefusedError(SitegenError):
    status = 400


class NoSuchLectureError(RefusedError):
    status = 404


class ConflictError(RefusedError):
    """What the edit is about has changed since the page showed it."""

    status = 409


class NotYetError(RefusedError):
    """The same edit may succeed later."""

    status = 503
