"""MailLinksFunction: the pages behind an e-mail's links. Their token stands in for a sign-in."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from advisor.invocation import observed, wiring_for
from advisor.observability import logger, record_error
from pecule.delivery.page import render
from pecule.errors import InvalidInputError, NotFoundError
from pecule.services.household.monthly import subscription
from pecule.services.wiring import Wiring

_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
}


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with observed(context.aws_request_id):
        try:
            return _answer(wiring_for(context), event["requestContext"]["http"]["method"], event["rawPath"])
        except (NotFoundError, InvalidInputError):
            return _page(404, "Ce lien n’est plus valable", "Pour arrêter les envois, suivez le lien du dernier bilan.")
        except Exception as error:
            record_error(error)
            return _page(500, "Quelque chose a échoué", "L’erreur vient de Pécule. Réessayez dans un instant.")


def _answer(wiring: Wiring, method: str, path: str) -> dict[str, Any]:
    # Mail filters open every link, so only a POST acts.
    match method, path.split("/")[2:]:
        case "POST", ["stop", name, token]:
            subscription.stop_reports(wiring, name, token)
            logger.info("Reports stopped", household=name)
            return _page(200, "C’est fait", "Cette adresse ne recevra plus les bilans.")
        case _, ["stop", name, token]:
            subscription.check_stop_link(wiring, name, token)
            return _page(
                200, "Ne plus recevoir les bilans", "Aucune donnée du foyer n’est effacée.", "Arrêter les envois"
            )
        case "POST", ["confirmer", name, token]:
            subscription.confirm_address(wiring, name, token)
            logger.info("Address confirmed", household=name)
            return _page(200, "Adresse confirmée", "Le bilan en attente arrive dans quelques minutes.")
        case _, ["confirmer", name, token]:
            subscription.check_confirm_link(wiring, name, token)
            text = "Un bilan arrivera chaque mois à cette adresse."
            return _page(200, "Recevoir les bilans", text, "Confirmer mon adresse")
    raise NotFoundError("No link has this path.")


def _page(status: int, title: str, text: str, button: str | None = None) -> dict[str, Any]:
    body = render("mail_link.html", title=title, text=text, button=button)
    return {"statusCode": status, "headers": _HEADERS, "body": body}
