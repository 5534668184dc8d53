"""Who is told how the work is going."""


class Observer:
    """Hears nothing. Calls may come from any thread."""

    def progress(self, subject: str, doing: str, fraction: float) -> None: ...

    def idle(self, subject: str) -> None: ...

    def note(self, message: str) -> None: ...
