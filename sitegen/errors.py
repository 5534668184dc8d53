"""Errors whose message is fit for the user: one line with the file, the cause and the cure."""


class SitegenError(Exception):
    exit_status = 1


class UsageError(SitegenError):
    """A wrong call, wrong settings or a missing program: nothing can be built."""

    exit_status = 2


class LectureError(SitegenError):
    """One lecture cannot be built; the others can."""


class ProgramError(LectureError):
    """FFmpeg or Tesseract failed, not the file, so no lesser result may be saved in its place."""


class CancelledError(SitegenError):
    """The build is stopping, so work in progress is abandoned."""
