"""What Lambda asks of an answer: that it fit, and that a failure be counted without logging anyone's data."""

from collections.abc import Callable, Coroutine
from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pecule.web.headers import SafeHeaders
from pecule.web.rendering import notice_page

# Lambda's 6 MB, once a compressed body is in base64.
MAX_ANSWER_BYTES = 4_400_000
# Pages stay uncompressed, so that their length says nothing of what they share with a query.
COMPRESSED_FROM_BYTES = 1_000_000
_TOO_LARGE = "Cette réponse dépasse ce que le service peut envoyer. Demandez une période plus courte."


def within_limits(app: ASGIApp, on_error: Callable[[Exception], None]) -> Callable[..., Coroutine[Any, Any, None]]:
    compressing = GZipMiddleware(app, minimum_size=COMPRESSED_FROM_BYTES, compresslevel=6)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        try:
            await compressing(scope, receive, keep)
        except Exception as error:
            # The app has answered with its error page. Mangum would log the exception's text.
            on_error(error)
        if sum(len(message.get("body", b"")) for message in messages) > MAX_ANSWER_BYTES:
            await SafeHeaders(notice_page("Réponse trop lourde", _TOO_LARGE, 413))(scope, receive, send)
            return
        for message in messages:
            await send(message)

    return answer
