"""What every HTML page shares: its headers, and the filters of its templates."""

from datetime import UTC, datetime

import flask

from engine.league.duels.tournament_wording import points_text
from engine.text.messages import File
from engine.text.paragraphs import unfolded
from engine.text.plain import utc_text
from engine.text.words import counted, duration_text

POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def install(app: flask.Flask, assets: str) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals["assets"] = assets
    jinja.filters.update(
        kind=lambda part: type(part).__name__.lower(),
        unfolded=unfolded,
        utc=utc_text,
        iso=lambda at: datetime.fromtimestamp(at, UTC).isoformat(),
        counted=counted,
        duration=duration_text,
        points=points_text,
        signed=lambda number: f"{number:+}".replace("-", "−"),
    )


def guarded(response: flask.Response) -> flask.Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def download(file: File) -> flask.Response:
    response = flask.Response(file.text, mimetype=file.media_type)
    response.headers.set("Content-Disposition", "attachment", filename=file.name)
    return response
