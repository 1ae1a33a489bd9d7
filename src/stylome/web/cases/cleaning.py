"""Strip a stored report of all that could run script, send a form or reach the network."""

import re

import nh3

_TAGS = {
    *"a abbr article aside b bdi blockquote br caption code col colgroup dd details div dl dt em".split(),
    *"figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i img li mark nav ol p pre q section".split(),
    *"small span strong sub summary sup table tbody td tfoot th thead tr ul wbr".split(),
    *"svg circle clipPath defs g image line path pattern polygon rect text tspan use".split(),
}
_ATTRIBUTES = {
    *"alt class colspan dir href id lang open role rowspan scope src start style tabindex title".split(),
    *"clip-path cx cy d fill height patternUnits points preserveAspectRatio r stroke transform".split(),
    *"version viewBox width x x1 x2 xlink xmlns y y1 y2".split(),
}
_OWN_ADDRESS = re.compile(r"#|data:image/png;base64,")
_OUTSIDE_IN_STYLE = re.compile(r"\\|url\((?!#)|image-set|src\(", re.IGNORECASE)
_HEAD = (
    '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    "<title>An imported report · stylome</title></head><body>"
)


def harmless_report(report: str, *, with_styles: bool = False) -> str:
    """Return a report as a whole document with only the markup that reports need."""
    return f"{_HEAD}{_cleaned(report, with_styles)}</body></html>"


def harmless_download(name: str, content: bytes) -> bytes:
    """Clean a download of an imported case, if a browser would open it as a page."""
    if name.endswith(".html"):
        return harmless_report(content.decode(errors="replace"), with_styles=True).encode()
    if name.endswith(".svg"):
        return _cleaned(content.decode(errors="replace"), False).strip().encode()
    return content


def _cleaned(markup: str, with_styles: bool) -> str:
    styles = {"style"} if with_styles else set()
    return nh3.clean(
        markup,
        tags=_TAGS | styles,
        clean_content_tags={"script", "style", "title", "metadata"} - styles,
        attributes={"*": _ATTRIBUTES},
        generic_attribute_prefixes={"aria-", "stroke-"},
        attribute_filter=_kept_value,
        url_schemes={"data"},
        link_rel=None,
    )


def _kept_value(_tag: str, attribute: str, value: str) -> str | None:
    if attribute in ("href", "src"):
        return value if _OWN_ADDRESS.match(value) else None
    is_css = attribute in ("style", "clip-path", "fill", "stroke")
    return None if is_css and _OUTSIDE_IN_STYLE.search(value) else value
