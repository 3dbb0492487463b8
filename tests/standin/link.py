"""The network between the bot and the stand-in: a relay on loopback that takes time, and loses connections."""

import asyncio
from contextlib import suppress


class Link:
    def __init__(self, far_port, round_trip=0.0):
        self._far_port, self._round_trip = far_port, round_trip
        self.opened = 0
        self.closed_on_use = 0
        self._open, self._closed_unnoticed, self._tasks = set(), set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        for near in self._open:
            near.transport.abort()
        await asyncio.gather(*self._tasks)

    def close_unnoticed(self):
        """The bot learns that each connection is gone only when it next sends something down it."""
        self._closed_unnoticed |= self._open

    async def _relay(self, from_near, near):
        self.opened += 1
        self._open.add(near)
        self._tasks.add(asyncio.current_task())
        await asyncio.sleep(self._round_trip)  # TCP's handshake, which loopback has made at once.
        from_far, far = await asyncio.open_connection("127.0.0.1", self._far_port)
        await asyncio.gather(self._carry(from_near, far, near), self._carry(from_far, near, None))
        self._open.remove(near)

    async def _carry(self, source, target, sender):
        loop, on_the_way = asyncio.get_running_loop(), asyncio.Queue()

        async def arrive():
            while piece := await on_the_way.get():
                due, data = piece
                await asyncio.sleep(due - loop.time())
                if not target.is_closing():
                    target.write(data)
            target.close()

        arriving = asyncio.create_task(arrive())
        with suppress(ConnectionError):
            while data := await source.read(2**16):
                if sender in self._closed_unnoticed:
                    self.closed_on_use += 1
                    sender.transport.abort()
                    break
                on_the_way.put_nowait((loop.time() + self._round_trip / 2, data))
        on_the_way.put_nowait(None)
        await arriving
