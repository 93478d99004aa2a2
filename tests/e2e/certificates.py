"""Certificates such as a host would bring, and sockets that use them."""
import contextlib
import select
import socket
import ssl
import subprocess
import threading


def make_certificate(folder, name, address=None, signed_by=None):
    """Returns the paths of the certificate and its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    words = ["-addext", f"subjectAltName=IP:{address}"] if address else []
    if signed_by:
        words += ["-CA", signed_by[0], "-CAkey", signed_by[1],
                  "-addext", "basicConstraints=CA:FALSE"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}", "-out",
                    certificate, "-keyout", key, *words], check=True, capture_output=True)
    return certificate, key


def trusting_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class GoBetween:
    """Passes one port on to another, and keeps what it sees. With a certificate it shows that,
    and has TLS of its own with the far end."""

    def __init__(self, listen, far_end, certificate=None):
        self.listener = socket.create_server(listen)
        self.far_end, self.certificate = far_end, certificate
        self.seen = bytearray()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                threading.Thread(target=self._pass_on, args=[near], daemon=True).start()

    def _pass_on(self, near):
        with contextlib.suppress(OSError), contextlib.ExitStack() as opened:
            far = socket.create_connection(self.far_end)
            if self.certificate:
                own = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                own.load_cert_chain(*self.certificate)
                near = own.wrap_socket(near, server_side=True)
                far = trusting_context().wrap_socket(far)
            other = {opened.enter_context(near): far, opened.enter_context(far): near}
            for end in other:
                end.setblocking(False)
            while True:
                for end in select.select(other, [], [])[0]:
                    with contextlib.suppress(ssl.SSLWantReadError):
                        if not (data := end.recv(65536)):
                            return
                        self.seen += data
                        other[end].sendall(data)
