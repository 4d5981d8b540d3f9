"""The people who may sign in: a Cognito user pool, in which each user names one household."""

from typing import TYPE_CHECKING, Any

from pecule.errors import DeliveryError, InvalidInputError

if TYPE_CHECKING:
    from mypy_boto3_cognito_idp import CognitoIdentityProviderClient

_HOUSEHOLD = "custom:household"


class UserPool:
    def __init__(self, client: "CognitoIdentityProviderClient", pool_id: str) -> None:
        self._client = client
        self._pool_id = pool_id

    def invite(self, address: str, household: str) -> str:
        """Has Cognito mail a temporary password, unless the user has chosen one. Gives the user's subject."""
        user = self._find(address)
        if user and user["attributes"].get(_HOUSEHOLD) != household:
            raise InvalidInputError("Cette adresse est déjà celle d’un membre d’un autre foyer.")
        try:
            if user is None:
                return self._create(address, household)
            if user["UserStatus"] == "FORCE_CHANGE_PASSWORD":
                self._client.admin_create_user(
                    UserPoolId=self._pool_id, Username=address, MessageAction="RESEND", DesiredDeliveryMediums=["EMAIL"]
                )
        except self._client.exceptions.InvalidParameterException:
            raise InvalidInputError("Cette adresse e-mail n’est pas acceptée : vérifiez-la.") from None
        except self._client.exceptions.ClientError as error:
            raise DeliveryError(f"Cognito refused the invitation ({error.response['Error']['Code']}).") from None
        return str(user["attributes"]["sub"])

    def household_of(self, subject: str) -> str | None:
        user = self._find(subject)
        if user is None or not user["Enabled"]:
            return None
        household: str | None = user["attributes"].get(_HOUSEHOLD)
        return household

    def remove(self, subject: str) -> None:
        if self._find(subject):
            self._client.admin_delete_user(UserPoolId=self._pool_id, Username=subject)

    def _create(self, address: str, household: str) -> str:
        # Only the inbox's owner gets the password, which is proof enough of the address.
        attributes = {"email": address, "email_verified": "true", _HOUSEHOLD: household}
        answer = self._client.admin_create_user(
            UserPoolId=self._pool_id,
            Username=address,
            UserAttributes=[{"Name": name, "Value": value} for name, value in attributes.items()],
            DesiredDeliveryMediums=["EMAIL"],
        )
        return _by_name(answer["User"]["Attributes"])["sub"]

    def _find(self, address_or_subject: str) -> dict[str, Any] | None:
        try:
            user = self._client.admin_get_user(UserPoolId=self._pool_id, Username=address_or_subject)
        except self._client.exceptions.UserNotFoundException:
            return None
        return {**user, "attributes": _by_name(user["UserAttributes"])}


def _by_name(attributes: list[Any]) -> dict[str, str]:
    return {attribute["Name"]: attribute["Value"] for attribute in attributes}
