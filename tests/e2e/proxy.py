"""A reverse proxy that serves a gateway under a path, and says nothing of it in any header."""
import contextlib
import http.client
import http.server
import ssl
import threading

from certificates import trusting_context


@contextlib.contextmanager
def proxy(listen, prefix, gateway, certificate=None):
    """Yields its port. Without a certificate, both of its sides are plain HTTP."""
    scheme = "https" if certificate else "http"

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(prefix + "/"):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            far = http.client.HTTPSConnection(gateway, context=trusting_context()) \
                if certificate else http.client.HTTPConnection(gateway)
            with contextlib.suppress(OSError, http.client.HTTPException), contextlib.closing(far):
                far.request(self.command, self.path[len(prefix):], body or None,
                            {**self.headers, "X-Forwarded-Proto": scheme})
                answer = far.getresponse()
                self.send_response(answer.status)
                self.send_header("Content-Type", answer.getheader("Content-Type"))
                self.end_headers()
                while data := answer.read1():
                    self.wfile.write(data)

        do_POST = do_GET

    with http.server.ThreadingHTTPServer(listen, Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True,
                                                do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
