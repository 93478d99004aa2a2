"""A network between a program and its server that delays or breaks at a chosen message."""
import queue
import random
import socket
import threading
import time
from contextlib import suppress

from wire import pb, read_frames, varint


def cut_at_first(kind):
    seen = []

    def cuts(message):
        seen.append(message.WhichOneof("body"))
        return seen[-1] == kind and seen.count(kind) == 1
    return cuts


class Relay:
    """`up` and `down` see each message first. They may wait, or return True to cut the line."""

    def __init__(self, server, up=lambda message: False, down=lambda message: False):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, args=(server.port, up, down), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self, port, up, down):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", port))
                for way in ((near, far, pb.ClientMessage, up), (far, near, pb.ServerMessage, down)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    @staticmethod
    def _carry(source, sink, kind, cuts):
        with suppress(OSError), source.makefile("rb") as stream:
            for message in read_frames(stream.read):
                if cuts(kind.FromString(message)):
                    break
                sink.sendall(varint(len(message)) + message)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class SlowRelay(Relay):
    """Bytes of any protocol take 100 to 200 ms each way, and keep their order."""

    @staticmethod
    def _carry(source, sink, kind, cuts):
        underway, dice = queue.SimpleQueue(), random.Random(source.fileno())

        def deliver():
            with suppress(OSError):
                for due, data in iter(underway.get, None):
                    time.sleep(max(due - time.monotonic(), 0))
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_WR)

        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        threading.Thread(target=deliver, daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                underway.put((time.monotonic() + dice.uniform(0.1, 0.2), data))
        underway.put(None)
