import asyncio
import re
from dataclasses import dataclass, field


@dataclass
class Fault:
    """What to do to requests that match `route`, a pattern for "METHOD /path"."""

    route: str
    status: int = 0
    code: int = 0
    times: int = 1
    landed: bool = False
    """Discord carries the request out, and then fails."""
    dropped: bool = False
    """The connection breaks, in place of an answer."""
    only_files: bool = False
    reason: str = "Refused"
    errors: dict | None = None
    gate: asyncio.Event | None = None
    """The request waits for this before it is carried out."""
    struck: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, request, files):
        if self.times and re.search(self.route, request) and (files or not self.only_files):
            self.times -= 1
            self.struck.set()
            return True
        return False


class Refused(Exception):
    def __init__(self, status, code, reason="Refused", errors=None):
        self.status, self.code, self.reason, self.errors = status, code, reason, errors
