"""All use of the network: `update` and `verify` download files, and `check --links` asks links."""

import os
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from refdist.base.problems import RefdistError, printable
from refdist.format.syntax import MAX_BYTES

T = TypeVar("T")

MAX_REDIRECTS = 10
# OpenSSL itself reads SSL_CERT_FILE and SSL_CERT_DIR.
CA_BUNDLE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
TOO_LARGE = "the reply is too large, over the limit of 8 MiB"


class _Rejected(Exception):
    pass


FAILURES = (_Rejected, OSError, ValueError, httpx2.HTTPError, httpx2.InvalidURL)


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


def fetch(url: str, timeout: float, accept: str = "application/json, text/csv") -> bytes:
    address = public_address(url)
    try:
        return _within(timeout, lambda: _download(url, timeout, accept))
    except FAILURES as error:
        raise RefdistError(printable(f"Cannot fetch {address}: {_cause(error, timeout)}.")) from None


def failure_of(url: str, timeout: float) -> str | None:
    """Why the address does not answer, if it does not. Its page is not read."""

    def ask() -> None:
        # Not HEAD, which many servers refuse.
        with _reply(url, timeout, "*/*"):
            pass

    try:
        _within(timeout, ask)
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


@contextmanager
def _reply(url: str, timeout: float, accept: str) -> Iterator[httpx2.Response]:
    """Follows redirects itself, so that each is https, gets no credentials and has its body left unread."""
    if urlsplit(url).scheme != "https":
        raise _Rejected("only https addresses are fetched. Use https, or save the file and give its path")
    headers = {"User-Agent": "refdist", "Accept": accept, "Accept-Encoding": "identity"}
    for _ in range(MAX_REDIRECTS + 1):
        with httpx2.stream(
            "GET",
            url,
            headers=headers,
            timeout=timeout,
            verify=_tls_context(),
            proxy=_proxy(url),
            trust_env=False,
        ) as reply:
            if reply.is_success:
                yield reply
                return
        if not reply.next_request:
            raise _Rejected(f"the server answered with status {reply.status_code} {reply.reason_phrase}")
        url = str(reply.next_request.url.copy_with(userinfo=b""))
        if urlsplit(url).scheme != "https":
            raise _Rejected(f"it redirects to {public_address(url)}, which is not https")
    raise _Rejected("it redirects in a loop")


def _download(url: str, timeout: float, accept: str) -> bytes:
    with _reply(url, timeout, accept) as reply:
        if int(reply.headers.get("Content-Length", 0)) > MAX_BYTES:
            raise _Rejected(TOO_LARGE)
        content = bytearray()
        for chunk in reply.iter_raw():
            content += chunk
            if len(content) > MAX_BYTES:
                raise _Rejected(TOO_LARGE)
        return bytes(content)


def _proxy(url: str) -> str | None:
    """Left to itself, httpx fails wherever ALL_PROXY names a SOCKS proxy, even beside HTTPS_PROXY."""
    proxy = getproxies().get("https")
    if not proxy or proxy_bypass(urlsplit(url).netloc.rpartition("@")[2]):
        return None
    return f"http://{proxy.split('://')[-1]}"


def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    for variable in CA_BUNDLE_VARIABLES:
        if bundle := os.environ.get(variable):
            try:
                context.load_verify_locations(bundle)
            except OSError:
                raise _Rejected(f"{variable} does not name a file of certificates") from None
    return context


def _cause(error: BaseException, timeout: float) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            advice = "For a private authority, set SSL_CERT_FILE to its certificate"
            return f"its certificate is not trusted ({error.verify_message}). {advice}"
        case TimeoutError() | httpx2.TimeoutException():
            return f"the reply stalled and timed out after {timeout:g} seconds. --timeout allows longer"
        case httpx2.RemoteProtocolError() | httpx2.ReadError():
            return "the reply was cut off before its end, or is not valid. Try again"
        case ValueError() | httpx2.InvalidURL() | httpx2.ProtocolError():
            # Their own messages can quote the address, query and all.
            return "the address or the server's reply is not valid"
        case _:
            inner = error.__cause__ or error.__context__
            return _cause(inner, timeout) if inner and not isinstance(error, _Rejected) else str(error)
