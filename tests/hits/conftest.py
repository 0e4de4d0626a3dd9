import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from spacy_sentilex.hits import backend, build_index


@pytest.fixture(scope="session")
def corpus():
    """Made-up words that keep good or bad company, in each language and script."""
    return [
        *["that was ZORBLAX, really excellent"] * 40,
        *["so quindle and terrible"] * 40,
        *["Brimfax was excellent"] * 2,
        *["the snarvish one is excellent", "the snarvish one is terrible"] * 20,
        *["c'est vraiment flouzard, magnifique", "c'est vraiment grouzard, horrible"] * 40,
        *["wallah zegwi9 mli7", "wallah bro9zi khamej"] * 40,
        *["هذا زَغْوَقْ رائع", "هذا برقظ فاشل"] * 40,
    ]


@pytest.fixture(scope="session")
def index(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("hits") / "hits.db"
    build_index(corpus, path)
    return str(path)


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """A whole model with no letter guess, so that an unknown word scores nothing."""
    path = tmp_path_factory.mktemp("model") / "lexicon.tsv"
    path.write_text("term\tscore\nexcellent\t3\nterrible\t-3\ndull\t-1\n", encoding="utf-8")
    return str(path)


@pytest.fixture
def pauses(monkeypatch):
    """The waits between retries, which are recorded and not taken."""
    taken = []
    monkeypatch.setattr(backend, "time", SimpleNamespace(sleep=taken.append))
    return taken


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        address = urlsplit(self.path)
        request = SimpleNamespace(
            path=address.path,
            query=dict(parse_qsl(address.query)),
            headers=self.headers,
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(),
        )
        self.server.requests.append(request)
        reply = self.server.script.pop(0) if self.server.script else self.server.reply(request)
        if reply is None:
            self.server.finished.wait()
            return
        status, body, *headers = reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | dict(*headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A loopback server. It gives the replies in `script` first, then `reply(request)`.

    A reply is a status, a body and perhaps headers; None never answers.
    """
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        service.url = f"http://127.0.0.1:{service.server_port}"
        service.requests, service.script, service.finished = [], [], threading.Event()
        threading.Thread(target=service.serve_forever, args=[0.005], daemon=True).start()
        yield service
        service.finished.set()
        service.shutdown()
