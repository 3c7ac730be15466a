"""The part of a reply or a frame that a later release must give too."""

import csv
import hashlib
import io
import json

from openpyxl import load_workbook


def gist_of_reply(reply):
    """Of a page, only that it opens."""
    assert reply.status_code == 200, reply.content
    match reply.headers["Content-Type"].partition(";")[0]:
        case "application/json":
            return json.loads(reply.content)
        case "text/csv":
            return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
        case "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet":
            return {sheet.title: _rows(sheet) for sheet in load_workbook(io.BytesIO(reply.content))}
        case "image/webp" | "audio/wav":
            return hashlib.sha256(reply.content).hexdigest()
        case other:
            return other


def _rows(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def gist_of_frame(frame):
    """Without the times, which move with the outage, and the version, which moves with sockets."""
    return {
        key: gist_of_frame(value) if isinstance(value, dict) else value
        for key, value in frame.items()
        if key not in ("now", "deadline", "ends", "version")
    }
