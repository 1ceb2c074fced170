"""All use of the network: `refdist update` downloads a document, and `check --links` asks links."""

import os
import ssl
import threading
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import Any, TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

from refdist.base.problems import RefdistError, printable
from refdist.format.syntax import MAX_BYTES

T = TypeVar("T")

DEFAULT_TIMEOUT_SECONDS = 20
# OpenSSL itself reads SSL_CERT_FILE and SSL_CERT_DIR.
CA_BUNDLE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
ALREADY_URL_SAFE = "%/:=&?~+!$,;'@()*[]"


class _Rejected(Exception):
    pass


FAILURES = (_Rejected, OSError, HTTPException, ValueError)


class _HttpsRedirectsOnly(HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any) -> Request | None:
        target = arguments[-1]
        if urlsplit(target).scheme != "https":
            raise _Rejected(f"it redirects to {public_address(target)}, which is not https")
        return super().redirect_request(*arguments)


def public_address(url: str) -> str:
    """The address without credentials, query or fragment."""
    try:
        parts = urlsplit(url)
        # A password with / ? or # in it would pass for a port, and so be printed.
        _ = parts.port
    except ValueError:
        advice = "Check its host and port, and percent-encode any password."
        raise RefdistError(f"The address is not valid. {advice}") from None
    return printable(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}")


def fetch(url: str, timeout: float = DEFAULT_TIMEOUT_SECONDS) -> bytes:
    address = public_address(url)
    try:
        return _within(timeout, lambda: _download(url, timeout))
    except FAILURES as error:
        raise RefdistError(printable(f"Cannot fetch {address}: {_cause(error, timeout)}.")) from None


def failure_of(url: str, timeout: float) -> str | None:
    """Why the address does not answer, if it does not. Its page is not read."""
    try:
        # Not HEAD, which many servers refuse.
        _within(timeout, lambda: _open(url, timeout, "*/*").close())
    except FAILURES as error:
        return printable(_cause(error, timeout))
    return None


def _within(timeout: float, work: Callable[[], T]) -> T:
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    # A socket's own timeout starts again with every byte, so a dripping reply would never trip it.
    threading.Thread(target=run, daemon=True).start()
    return outcome.result(timeout)


def _open(url: str, timeout: float, accept: str) -> HTTPResponse:
    opener = build_opener(HTTPSHandler(context=_tls_context()), _HttpsRedirectsOnly)
    reply: HTTPResponse = opener.open(_request(url, accept), timeout=timeout)
    return reply


def _download(url: str, timeout: float) -> bytes:
    with _open(url, timeout, "application/json, text/csv") as reply:
        if (reply.length or 0) > MAX_BYTES or len(content := reply.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise _Rejected("the reply is too large, over the limit of 8 MiB")
        if reply.length:
            raise IncompleteRead(content)
        return content


def _request(url: str, accept: str) -> Request:
    parts = urlsplit(url)
    if parts.scheme != "https":
        raise _Rejected("only https addresses are fetched. Use https, or save the file and give its path")
    credentials, _, host = parts.netloc.rpartition("@")
    target = quote(parts._replace(scheme="", netloc="", fragment="").geturl(), safe=ALREADY_URL_SAFE)
    request = Request(f"https://{host}{target}", headers={"User-Agent": "refdist", "Accept": accept})
    if credentials:
        pair = unquote(credentials if ":" in credentials else f"{credentials}:")
        request.add_unredirected_header("Authorization", f"Basic {b64encode(pair.encode()).decode()}")
    return request


def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    for variable in CA_BUNDLE_VARIABLES:
        if bundle := os.environ.get(variable):
            try:
                context.load_verify_locations(bundle)
            except OSError:
                raise _Rejected(f"{variable} does not name a file of certificates") from None
    return context


def _cause(error: object, timeout: float) -> str:
    match error:
        case HTTPError() if 300 <= error.code < 400:
            return "it redirects in a loop, or to something other than https"
        case HTTPError():
            return f"the server answered with status {error.code} {error.reason}"
        case URLError():
            return _cause(error.reason, timeout)
        case ssl.SSLCertVerificationError():
            advice = "For a private authority, set SSL_CERT_FILE to its certificate"
            return f"its certificate is not trusted ({error.verify_message}). {advice}"
        case TimeoutError():
            return f"the reply stalled and timed out after {timeout:g} seconds. --timeout allows longer"
        case IncompleteRead() | ConnectionResetError() | ssl.SSLEOFError():
            return "the reply was cut off before its end. Try again"
        case ValueError() | HTTPException():
            # Their own messages can quote the address, query and all.
            return "the address or the server's reply is not valid"
        case _:
            return str(error)
