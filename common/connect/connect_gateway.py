"""The connection to the gateway."""
import http.client
import json
import queue
import threading
import time
from typing import Optional, Tuple, Union

from connect_basics import RETRY_SECONDS, Failure, Json, plain
from connect_tls import GatewayConnection, choose_url, is_loopback

NETWORK_SECONDS = 30
GRACE_SECONDS = 60  # how long to keep trying a gateway that has gone


class Gateway:
    """Messages go up as JSON; those that come down are put in `inbox`, beside the bot's lines."""

    def __init__(self, url: str, no_tls: bool) -> None:
        chosen = choose_url(url, no_tls)
        # A personal link's secret must not end up in a message.
        self.url, self.fragment = chosen._replace(fragment=""), chosen.fragment
        self.inbox: "queue.Queue[Json]" = queue.Queue()
        self.bearer = ""  # a league's token
        self._token = ""
        self._connection = self._connect()

    def _connect(self) -> http.client.HTTPConnection:
        try:
            if self.url.scheme == "https":
                return GatewayConnection(self.url.netloc, NETWORK_SECONDS)
            return http.client.HTTPConnection(self.url.netloc, timeout=NETWORK_SECONDS)
        except http.client.InvalidURL as error:
            raise Failure(f"{self.url.geturl()} is no address: {error}.")

    def _path(self, name: str) -> str:
        visitor = f"?visitor={self._token}" if self._token else ""
        return f"{self.url.path.rstrip('/')}/api/{name}{visitor}"

    def _exchange(self, name: str, body: Union[Json, bytes, None]) -> Tuple[int, bytes]:
        page = f"{self.url.scheme}://{self.url.netloc}{self.url.path.rstrip('/')}/"
        headers = {"Content-Type": "application/json", "Referer": page}
        if self.bearer:
            headers["Authorization"] = f"Bearer {self.bearer}"
        try:
            self._connection.request("GET" if body is None else "POST", self._path(name),
                                     json.dumps(body).encode() if isinstance(body, dict) else body,
                                     headers)
            response = self._connection.getresponse()
            return response.status, response.read()
        except BaseException:  # Ctrl-C too, after which we still say farewell
            self._connection.close()
            self._connection = self._connect()  # a closed one keeps half a request's headers
            raise

    def call(self, name: str, body: Optional[Json] = None, patient: bool = False) -> Json:
        give_up = time.monotonic() + GRACE_SECONDS * patient
        while True:
            was_idle = self._connection.sock is not None  # the gateway closes those in time
            try:
                status, text = self._exchange(name, body)
            except (OSError, http.client.HTTPException) as error:
                if was_idle:
                    continue
                if time.monotonic() > give_up:
                    raise Failure(f"Cannot reach a gateway at {self.url.geturl()}: {error}. "
                                  "Use the address of Parlor's page.")
            else:
                is_proxy_waiting = status in (502, 503, 504) and not text.startswith(b"{")
                if status != 429 and not (is_proxy_waiting and time.monotonic() < give_up):
                    return self._read_answer(status, text)
            time.sleep(RETRY_SECONDS)

    def upload(self, name: str, content: bytes) -> Json:
        """Sent only once, as a second one would be another version."""
        try:
            return self._read_answer(*self._exchange(name, content))
        except (OSError, http.client.HTTPException) as error:
            raise Failure(f"No answer came: {error}. Look on the league's page whether it arrived.")

    def _read_answer(self, status: int, text: bytes) -> Json:
        if status == 413 and not self.bearer:
            raise Failure("The settings are too large to send.")
        try:
            answer: Json = json.loads(text)
        except ValueError:
            raise Failure(f"{self.url.geturl()} is not the address of Parlor's page.")
        if status != 200:
            raise Failure(plain(answer.get("error", "")), answer.get("code", ""))
        return answer

    def send(self, message: Json) -> None:
        self.call("send", message, patient=True)

    def enter(self, name: str, any_name: bool, password: str) -> None:
        if password and self.url.scheme != "https" and not is_loopback(self.url):
            raise Failure("This gateway is not encrypted, so the password was not sent. To let "
                          "you into a room that has one, the host must turn encryption on.")
        self._token = self.call("enter", {"name": name, "any_name": any_name, "bot": True,
                                          "password": password})["token"]
        threading.Thread(target=self._listen, daemon=True).start()

    def exit(self) -> None:
        try:
            self.call("exit", {})
        except Failure:
            pass

    def _listen(self) -> None:
        heard, why = time.monotonic(), "Lost the gateway."
        while time.monotonic() < heard + GRACE_SECONDS:
            connection = self._connect()
            try:
                connection.request("GET", self._path("events"))
                response = connection.getresponse()
                if response.status == 401:
                    break
                for line in response if response.status == 200 else ():
                    heard = time.monotonic()
                    if line.startswith(b"data: "):
                        self.inbox.put(json.loads(line[len(b"data: "):]))
            except (OSError, ValueError, http.client.HTTPException):
                pass
            except Failure as failure:
                why = str(failure)
                break
            connection.close()
            time.sleep(RETRY_SECONDS)
        self.inbox.put({"gateway": {"status": "ended", "text": why}})
