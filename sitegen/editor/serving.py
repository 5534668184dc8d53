"""Starting the editor, at the address that it last had, so that an open page carries on."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import Timeout

from sitegen.build.reporting import Options
from sitegen.editor.routes import Routes
from sitegen.editor.session import Session
from sitegen.editor.snapshot import editor_folder
from sitegen.errors import UsageError
from sitegen.running.workspace import lock_of
from sitegen.server import LOOPBACK, is_free, listening


class _Address(msgspec.Struct):
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/{self.token}/"


def _last_address(path: Path) -> _Address:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=_Address)
    return _Address(0, secrets.token_urlsafe(18))


@contextmanager
def editing(course: Path, options: Options, port: int | None = None) -> Iterator[str]:
    """Serve the editor in the background and give its address, which holds its token."""
    course = course.resolve()
    path = editor_folder(course) / "address"
    address = _last_address(path)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_of(path).acquire(timeout=0))
        except Timeout:
            raise UsageError(f"{course}: it is being edited already, at {address.url}") from None
        session = Session(course, options)
        if port is None and not is_free(address.port):
            # Whatever has that port now may have been sent the token by an open page.
            address = _Address(0, secrets.token_urlsafe(18))
        respond = Routes(session, address.token).respond
        address.port = stack.enter_context(listening(respond, address.port if port is None else port))
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(address))
        stack.enter_context(session.running())
        yield address.url
