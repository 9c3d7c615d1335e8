"""The page and its files: read and compressed once, and served under their version."""

import gzip
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import msgspec
from aiohttp import web

from sixes_client.text.language import _
from sixes_client.web.page_messages import words

FOLDER = Path(__file__).with_name("page")
HEADERS = {
    # Trusted types leave a script no way to turn text into markup.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # A path can hold a private table's code.
    "Server": "Sixes",
    "X-Content-Type-Options": "nosniff",
}
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Site:
    def __init__(self) -> None:
        files = {path.name: path.read_bytes() for path in sorted(FOLDER.iterdir())}
        self.version = sha256(b"".join(files.values())).hexdigest()[:12]
        self._folder = f"/_/{self.version}"
        self._page = Template(files["index.html"].decode())
        self._files = {
            f"{self._folder}/{name}": (_TYPES[Path(name).suffix], body, gzip.compress(body))
            for name, body in files.items()
            if Path(name).suffix in _TYPES
        }

    def file(self, request: web.BaseRequest) -> web.Response | None:
        if request.path not in self._files:
            return None
        kind, body, compressed = self._files[request.path]
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body = compressed
            headers["Content-Encoding"] = "gzip"
        return web.Response(body=body, content_type=kind, headers=HEADERS | headers)

    def page(self, language: str) -> web.Response:
        """Return the page with its first words, for the time before there is a socket."""
        # All at once: a browser would otherwise find each module in the one before.
        modules = [it for it in self._files if it.endswith(".js") and "/too_old." not in it]
        styles = [it for it in self._files if it.endswith(".css")]
        links = [f'<link rel="modulepreload" href="{path}">' for path in modules]
        links += [f'<link rel="stylesheet" href="{path}">' for path in styles]
        text = self._page.substitute(
            language=language,
            title=escape(_("Sixes")),
            no_script=escape(_("This page needs JavaScript. Turn it on, and load the page again.")),
            too_old=escape(
                _(
                    "This browser is too old for Sixes. Update it, or open this link in Chrome,"
                    " Firefox or Safari from 2022 or later."
                )
            ),
            folder=self._folder,
            links="\n".join(links),
            version=self.version,
            words=escape(msgspec.json.encode(words(language, spanish_deck=False)).decode()),
        )
        headers = HEADERS | {"Cache-Control": "no-store"}
        page = web.Response(text=text, content_type="text/html", headers=headers)
        page.enable_compression()
        return page
