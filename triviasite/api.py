"""The root of the JSON API."""

from typing import Any

import msgspec
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

import accounts.api
import accounts.errors
import games.assignments.api
import games.chips.api
import games.live.api
import games.quizzes.api
import games.trivia.api
import games.trivia.host_api
import stats.api
import stats.groups.api
import stats.report.api
from games.assignments.attempts import Progress
from games.contract import Refusal
from games.live import schemas


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # The standard library lets through NaN and lone surrogates, which nothing can store.
        return msgspec.json.decode(request.body)


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"] |= schemas.components(Progress)
        return document


api = Api(title="Triviasite", version="1", docs_url=None, parser=StrictParser())
accounts.errors.install(api)
api.add_router("", accounts.api.router)
api.add_router("", games.assignments.api.router)
api.add_router("", stats.groups.api.router)
api.add_router("", games.chips.api.router)
api.add_router("", games.live.api.router)
api.add_router("", games.quizzes.api.router)
api.add_router("", stats.api.router)
api.add_router("", stats.report.api.router)
api.add_router("", games.trivia.api.router)
api.add_router("", games.trivia.host_api.router)
api.add_exception_handler(Refusal, games.live.api.refusal_response)
