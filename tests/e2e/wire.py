"""A Parlor client made only from proto/ and docs/protocol.md."""
import hashlib
import os
import socket
import subprocess
import sys
import tempfile
import time
import unicodedata

from nacl.pwhash import argon2id
from nacl.signing import SigningKey

from certificates import trusting_context
from harness import PATIENCE, ROOT

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["protoc", f"-I{ROOT / 'proto'}", f"--python_out={folder}",
                    *(ROOT / "proto").glob("*.proto")], check=True)
    sys.path.append(folder)
    import parlor_pb2 as pb
    from record_pb2 import Record
    from tournament_pb2 import Tournament
    sys.path.remove(folder)

REPLAY_HEADER = b"parlor replay 1\n"
FINISHED, ABANDONED = Tournament.FINISHED, Tournament.ABANDONED


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def frame(kind, /, request=0, **fields):
    message = pb.ClientMessage(request=request, **{kind: fields}).SerializeToString()
    return varint(len(message)) + message


def read_frames(read):
    """The bytes of each message, until read(count) has no more."""
    size = shift = 0
    while byte := read(1):
        size |= (byte[0] & 127) << shift
        shift += 7
        if byte[0] < 128:
            yield read(size)
            size = shift = 0


def name_key(name):
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf").strip().encode()


def signing_key(password, server_id, name=""):
    salt = hashlib.sha256(server_id + name_key(name)).digest()[:16]
    tidy = unicodedata.normalize("NFC", password).encode().strip()
    return SigningKey(argon2id.kdf(32, tidy, salt, opslimit=2, memlimit=64 << 20))


class Refused(Exception):
    def __init__(self, error):
        self.code = pb.Error.Code.Name(error.code)
        self.text, self.closing = error.text, error.closing
        super().__init__(f"{self.code}: {self.text}")


class Connection:
    """Frames to and from a server. `sent` and `received` keep every byte."""

    def __init__(self, port, source="", host="127.0.0.1", tls=False):
        self.socket = socket.create_connection((host, port), PATIENCE, (source, 0))
        if tls:
            self.socket = trusting_context().wrap_socket(self.socket)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sent, self.received = bytearray(), bytearray()
        self._read_until = 0
        self._last_request = 0
        self.unread = []

    @property
    def certificate(self):
        """The hash to which signatures are bound, or none."""
        is_tls = hasattr(self.socket, "getpeercert")
        return hashlib.sha256(self.socket.getpeercert(True)).digest() if is_tls else b""

    def close(self):
        self.socket.close()

    def send(self, kind, /, **fields):
        self.socket.sendall(data := frame(kind, **fields))
        self.sent += data

    def _take(self, count):
        while len(self.received) < self._read_until + count:
            if not (data := self.socket.recv(65536)):
                raise EOFError("the server closed the connection")
            self.received += data
        self._read_until += count
        return bytes(self.received[self._read_until - count:self._read_until])

    def has_buffered(self):
        return self._read_until < len(self.received)

    def read(self):
        """The next message from the socket, whatever it is."""
        return pb.ServerMessage.FromString(next(read_frames(self._take)))

    def _find(self, is_wanted):
        for index, message in enumerate(self.unread):
            if is_wanted(message):
                return self.unread.pop(index)
        deadline = time.monotonic() + PATIENCE  # pings keep the socket's own timeout from coming
        while not is_wanted(message := self.read()):
            assert time.monotonic() < deadline, f"{len(self.unread)} messages came, none wanted"
            if message.HasField("ping"):
                self.send("pong")
            elif message.error.closing:
                raise Refused(message.error)
            else:
                self.unread.append(message)
        return message

    def expect(self, kind, where=lambda body: True):
        """The first unread message of that kind; others stay unread."""
        return getattr(self._find(lambda m: m.HasField(kind) and where(getattr(m, kind))), kind)

    def ask(self, kind, /, **fields):
        """The answer to a request. Raises Refused for an Error."""
        self._last_request += 1
        self.send(kind, request=self._last_request, **fields)
        answer = self._find(lambda message: message.request == self._last_request)
        if answer.HasField("error"):
            raise Refused(answer.error)
        return getattr(answer, answer.WhichOneof("body"))

    def settle(self):
        """Returns once the server has handled all that was sent; its news is then in `unread`."""
        self.ask("ping")


class Client(Connection):
    def __init__(self, port, name, token=None, password=None, room_password=None, resume=False,
                 source="", invite="", host="127.0.0.1", tls=False, **hello):
        super().__init__(port, source, host, tls)
        self.name, self.token = name, token or os.urandom(32)
        self.greeting = self.ask("hello", protocol=1, name=name, **hello)
        self.login = {"token": self.token, "resume": resume, "invite": invite}
        if room_password:
            key = signing_key(room_password, self.greeting.server_id)
            self.login["room_signature"] = self._sign(key, "room")
        if password:
            key = signing_key(password, self.greeting.server_id, name)
            self.login["account_signature"] = self._sign(key, "login")
        self.welcome = self.ask("login", **self.login)

    def _sign(self, key, purpose):
        purpose += " tls" * bool(self.certificate)
        return key.sign(f"parlor {purpose}\n".encode() + self.greeting.server_id +
                        name_key(self.name) + self.greeting.nonce + self.certificate).signature

    def register(self, password):
        key = signing_key(password, self.greeting.server_id, self.name)
        self.ask("enrol", public_key=bytes(key.verify_key), signature=self._sign(key, "enrol"))

    def create(self, game, seats=(), settings=None, **fields):
        """Each seat is "mine", "open" or a bot's name."""
        orders = [{"mine": True} if seat == "mine" else {} if seat == "open" else {"bot": seat}
                  for seat in seats]
        listed = [{"key": key, "value": str(value)} for key, value in (settings or {}).items()]
        return self.ask("create", game=game, seats=orders, settings=listed, **fields)

    def due(self):
        """The next State that asks for a move."""
        return self.expect("state", lambda state: state.legal)

    def move(self, state, move):
        self.send("move", match=state.match, seat=state.seat, turn=state.turn, move=move)

    def play(self, choose):
        """Answers every State with choose(state), and returns the first Result."""
        while True:
            message = self._find(lambda m: m.HasField("result") or m.state.legal)
            if message.HasField("result"):
                return message.result
            self.move(message.state, choose(message.state))

    def record_bytes(self, match):
        parts = [self.ask("get_record", match=match)]
        while parts[-1].next:
            parts.append(self.ask("get_record", match=match, **{"from": parts[-1].next}))
        return b"".join(part.data for part in parts)

    def record(self, match):
        return Record.FromString(self.record_bytes(match))
