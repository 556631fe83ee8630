"""A relay on loopback that makes a local server feel far away."""

import asyncio
import threading
from contextlib import contextmanager, suppress


async def _carry(reader, writer, delay):
    """Hold each chunk back on its own clock, as distance does, so that delays do not add up."""
    loop, chunks = asyncio.get_running_loop(), asyncio.Queue()

    async def deliver():
        while parcel := await chunks.get():
            await asyncio.sleep(parcel[0] - loop.time())
            writer.write(parcel[1])
        writer.close()

    courier = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while chunk := await reader.read(1 << 20):
            chunks.put_nowait((loop.time() + delay, chunk))
    chunks.put_nowait(None)
    await courier


@contextmanager
def relay(port, round_trip):
    """Give a port that leads to `port`, and adds `round_trip` seconds there and back."""
    ready, running = threading.Event(), {}

    async def join(near_in, near_out):
        far_in, far_out = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                _carry(near_in, far_out, round_trip / 2), _carry(far_in, near_out, round_trip / 2)
            )

    async def serve():
        server, stop = await asyncio.start_server(join, "127.0.0.1", 0), asyncio.Event()
        loop = asyncio.get_running_loop()
        running["port"] = server.sockets[0].getsockname()[1]
        running["stop"] = lambda: loop.call_soon_threadsafe(stop.set)
        ready.set()
        await stop.wait()
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    ready.wait()
    try:
        yield running["port"]
    finally:
        running["stop"]()
        thread.join()
