"""A file for Discord, written a piece at a time: compressed if it grows large, and never too large to send."""

import gzip
import io

LARGEST_PLAIN = 4 * 2**20
LARGEST_PACKED = 7 * 2**20
"""Discord takes 10 MiB. The rest is room for the piece that crosses this line."""


class Packer:
    def __init__(self, name: str) -> None:
        self._name = name
        self._buffer = io.BytesIO()
        self._gzip: gzip.GzipFile | None = None

    @property
    def is_full(self) -> bool:
        return self._gzip is not None and self._buffer.tell() >= LARGEST_PACKED

    def write(self, piece: bytes) -> None:
        (self._gzip or self._buffer).write(piece)
        if self._gzip is None and self._buffer.tell() > LARGEST_PLAIN:
            plain, self._buffer = self._buffer.getvalue(), io.BytesIO()
            self._gzip = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=5, mtime=0)
            self._gzip.write(plain)

    def finish(self) -> tuple[str, bytes]:
        """The file's name, and its contents."""
        if self._gzip:
            self._gzip.close()
        return f"{self._name}.gz" if self._gzip else self._name, self._buffer.getvalue()
