"""One HTTP request, with every way that it can fail turned into `Unavailable`."""

import json
import logging
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import quote_plus

import requests

from ..errors import SentilexError
from .backend import Unavailable

# Our limits on what a faulty service can make us hold, and how long it can make us pause.
MAX_REPLY_BYTES = 20_000_000
_LONGEST_PAUSE_SECONDS = 86_400
# Timeouts, throttling and passing server faults (RFC 9110 and RFC 6585).
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_KEY_IN_URL = re.compile(r"(?<=api_key=)[^&\s\"']+")


def _hide_key(record: logging.LogRecord) -> bool:
    """urllib3 logs each URL, and SerpApi takes its key nowhere else."""
    if "api_key=" in (message := record.getMessage()):
        record.msg, record.args = _KEY_IN_URL.sub("***", message), ()
    return True


for _name in ("urllib3.connectionpool", "urllib3.connection"):
    logging.getLogger(_name).addFilter(_hide_key)


def secret(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value.isprintable():
        raise SentilexError(f"{variable} holds a control character. Set it again.")
    return value


def _pause_seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    seconds = 0.0
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after.strip()):
        seconds = float(retry_after)
    else:
        with suppress(ValueError, OverflowError):
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    return min(max(seconds, 0), _LONGEST_PAUSE_SECONDS)


@contextmanager
def expected_shape() -> Iterator[None]:
    try:
        yield
    except (KeyError, IndexError, TypeError, AttributeError):
        raise Unavailable("its reply was not of the expected shape") from None


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]  # empty when an error's body is not a JSON object
    wait_seconds: float


class Client:
    def __init__(self, address: str, timeout: float, secrets: Sequence[str] = ()) -> None:
        if not re.match(r"https?://[^/:]", address):
            raise SentilexError("The fallback's location must be a URL, from http:// or https://.")
        self._address, self._timeout = address, timeout
        self._secrets = [form for s in secrets if s for form in (s, quote_plus(s))]
        self.session = requests.Session()
        self.session.headers["User-Agent"] = "spacy-sentilex"

    def send(self, method: str, path: str = "", **arguments: Any) -> Reply:
        deadline = time.monotonic() + self._timeout
        try:
            # A redirect would take the key and the terms to a host that the user did not name.
            with self.session.request(
                method,
                self._address + path,
                timeout=self._timeout,
                allow_redirects=False,
                stream=True,
                **arguments,
            ) as response:
                return self._read(response, deadline)
        except requests.RequestException as error:
            kind = type(error).__name__
        # Raised out here, so that it is not chained to an error that quotes the URL.
        raise Unavailable(f"the request failed ({kind})")

    @staticmethod
    def _read(response: requests.Response, deadline: float) -> Reply:
        data = bytearray()
        for chunk in response.iter_content(4096):
            if data and time.monotonic() > deadline:
                raise Unavailable("its reply came too slowly")
            data += chunk
            if len(data) > MAX_REPLY_BYTES:
                raise Unavailable("its reply was too large", False)
        body = None
        with suppress(ValueError, RecursionError):
            body = json.loads(data)
        if not isinstance(body, dict):
            if response.status_code == 200:
                raise Unavailable("its reply was not a JSON object")
            body = {}
        pause = _pause_seconds(response.headers.get("Retry-After", ""))
        return Reply(response.status_code, body, pause)

    def refusal(self, reply: Reply, retry: bool | None = None) -> Unavailable:
        """The fault to raise for an error reply, in the service's words less any key."""
        said = reply.body.get("error", "")
        said = str(said.get("type", "") if isinstance(said, dict) else said)
        for form in self._secrets:
            said = said.replace(form, "***")
        reason = f"HTTP {reply.status} {said[:200]!r}" if said else f"HTTP {reply.status}"
        retry = reply.status in _PASSING_STATUSES if retry is None else retry
        return Unavailable(reason, retry, reply.wait_seconds)
