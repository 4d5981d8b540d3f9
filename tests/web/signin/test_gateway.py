import os

from mangum import Mangum
from starlette.responses import Response

from tests.support.gateway import client_of
from web.gateway import within_limits


def answer_with(body):
    app = Mangum(within_limits(Response(body, media_type="text/csv"), print), lifespan="off")
    return client_of(app, "https://pecule.example.org").get("/")


def test_a_long_export_is_compressed_to_fit_and_one_that_cannot_fit_says_so():
    rows = "2026-11-03;Café de la gare;-4,50\n" * 250_000
    assert answer_with(rows).text == rows
    assert answer_with(os.urandom(4_500_000)).status_code == 413
