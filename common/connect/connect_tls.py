"""Makes sure that the other end is the gateway from which this file was saved."""
import hashlib
import http.client
import ipaddress
import ssl
import urllib.parse

from connect_basics import Failure

# The SHA-256 of the gateway's certificate, which the gateway fills in; empty if it has none.
GATEWAY_CERTIFICATE = ""


def is_loopback(url: urllib.parse.SplitResult) -> bool:
    try:
        return ipaddress.ip_address(url.hostname or "").is_loopback
    except ValueError:
        return url.hostname == "localhost"


def choose_url(text: str, no_tls: bool) -> urllib.parse.SplitResult:
    """Plain HTTP is not even tried with a gateway that has a key: anybody could answer it."""
    try:
        url = urllib.parse.urlsplit(text if "://" in text else "http://" + text)
    except ValueError as error:
        raise Failure(f"{text} is no address: {error}.")
    if GATEWAY_CERTIFICATE and not no_tls and not is_loopback(url):
        return url._replace(scheme="https")
    return url


class GatewayConnection(http.client.HTTPSConnection):
    """Takes the gateway's own certificate, or one that an authority vouches for, as a proxy's."""

    def __init__(self, place: str, timeout: float) -> None:
        self._checks = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._checks.check_hostname = False
        self._checks.verify_mode = ssl.CERT_NONE
        super().__init__(place, timeout=timeout, context=self._checks)

    def connect(self) -> None:
        try:
            super().connect()
            if self._checks.check_hostname or self._certificate() == GATEWAY_CERTIFICATE:
                return
            self.sock.close()
            self._checks.check_hostname = True
            self._checks.load_default_certs()
            super().connect()
        except ssl.SSLCertVerificationError:
            raise Failure(f"The gateway at {self.host} does not have the key that this file knows, "
                          "so nothing was sent. It is another gateway, or somebody is listening "
                          "in. Save parlor_connect.py again from the page that the host shows.")
        except ssl.SSLError as error:
            if error.reason != "WRONG_VERSION_NUMBER":
                raise
            raise Failure(f"The gateway at {self.host} does not use encryption. Give its http:// "
                          "address and --no-tls, if anyone on the network may read along.")

    def _certificate(self) -> str:
        assert isinstance(self.sock, ssl.SSLSocket)
        return hashlib.sha256(self.sock.getpeercert(binary_form=True) or b"").hexdigest()
