"""Runs `parlor web`, and speaks to it as a browser's page does."""
import http.client
import json

from harness import PATIENCE, Process, command


class Gateway(Process):
    def __init__(self, *arguments, server=None, **options):
        where = ["--server", server.address] if server else []
        super().__init__(command("parlor", *where, "web", "--listen", "127.0.0.1:0", *arguments),
                         **options)
        self.address = self.expect("listening on").split()[-1]
        self.port = int(self.address.split(":")[1])
        self.url = f"http://{self.address}/"

    def open(self, path, body=None, source="127.0.0.1", **headers):
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE,
                                                source_address=(source, 0))
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body)
        headers = {"Content-Type": "application/json", "Connection": "close",
                   **{name.replace("_", "-"): value for name, value in headers.items()}}
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def call(self, path, body=None, status=200, **headers):
        with self.open(path, body, **headers) as response:
            text = response.read()
        assert response.status == status, text
        return json.loads(text) if "json" in response.getheader("Content-Type") else text.decode()

    def enter(self, name, source="127.0.0.1", **fields):
        return Visitor(self, self.call("/api/enter", {"name": name, **fields}, source=source))

    def stop(self):
        self.popen.terminate()
        return self.finish()


class Visitor:
    def __init__(self, gateway, entry):
        self.gateway, self.token, self.name = gateway, entry["token"], entry["name"]
        self.listen()

    def listen(self):
        self.stream = self.gateway.open(f"/api/events?visitor={self.token}")
        assert self.next("gateway")["status"] == "ready"

    def call(self, name, body=None, status=200, **headers):
        return self.gateway.call(f"/api/{name}?visitor={self.token}", body, status, **headers)

    def send(self, **message):
        self.call("send", message)

    def next(self, kind, condition=lambda body: True):
        for line in self.stream:
            message = json.loads(line[len("data: "):]) if line.strip() else {}
            if kind in message and condition(message[kind]):
                return message[kind]
            assert "error" not in message, message
        raise AssertionError(f"the stream ended with no {kind}")

    def create(self, game, seats, own=1, **settings):
        self.send(create={
            "game": game, "seats": [{"mine": seat < own} for seat in range(seats)], "watch": True,
            "settings": [{"key": key, "value": str(value)} for key, value in settings.items()]})
        return self.next("table")["match"]
