"""Decide who may talk to the app, and what its pages may do."""

from wsgiref.types import WSGIApplication

from flask import Response, abort, request
from werkzeug.exceptions import Forbidden
from werkzeug.middleware.dispatcher import DispatcherMiddleware

HOST = "127.0.0.1"
_OWN_NAMES = (HOST, "localhost")
WRONG_ADDRESS = Forbidden(
    "This address does not open stylome. Copy the whole address from the window in which stylome runs. "
    "It changes at every start."
)
_HEADERS = {
    # Reports colour their passages and figures by style attributes.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # no text stays behind in the browser's cache
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def behind_secret(app: WSGIApplication, secret: str) -> WSGIApplication:
    """Serve the app only below a secret first part of the address.

    A cookie would not do: browsers send it to every port of this machine, and so to other users' programs.
    """
    return DispatcherMiddleware(WRONG_ADDRESS, {f"/{secret}": app})


def refuse_strangers() -> None:
    """Refuse requests from other sites, and those under a host name that is not this machine's own."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0].lower() not in _OWN_NAMES:
        abort(403, f"stylome answers only under the names {' and '.join(_OWN_NAMES)}.")
    # The command opens the first page from a file, which counts as another site.
    is_arrival = (request.method, request.path, request.headers.get("Sec-Fetch-Dest")) == (
        "GET",
        "/",
        "document",
    )
    is_own = is_arrival or request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not is_own or request.origin not in (None, f"http://{host}"):
        abort(403, "stylome takes no requests from other sites.")


def confine(response: Response) -> Response:
    """Add the headers that keep a page from loading, sharing or caching anything."""
    response.headers.update(_HEADERS)
    return response
