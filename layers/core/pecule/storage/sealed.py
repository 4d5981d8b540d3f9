"""The deployed store, with bank consents encrypted under a KMS key: reading the table or a backup opens no bank."""

import base64
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pecule.errors import StorageError
from pecule.records import FrozenModel
from pecule.storage.base import Record
from pecule.storage.dynamo import DynamoStore

if TYPE_CHECKING:
    from collections.abc import Callable

    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_kms import KMSClient

SEALED_KEYS = "secret#bank"
_NONCE_BYTES = 12


class _Envelope(FrozenModel):
    """KMS itself encrypts 4 KB at most, so it holds the key of each record's own cipher."""

    wrapped_key: str
    nonce: str
    ciphertext: str


@dataclass(frozen=True, slots=True)
class _Opened(Record):
    # What the table holds, which a conditional write must name.
    sealed: Record | None = None


class SealedStore(DynamoStore):
    def __init__(self, client: "DynamoDBClient", table: str, kms: "Callable[[], KMSClient]", key_id: str) -> None:
        super().__init__(client, table)
        self._kms = kms
        self._key_id = key_id

    def get(self, household: str, key: str) -> Record | None:
        record = super().get(household, key)
        if record is None or not key.startswith(SEALED_KEYS):
            return record
        return _Opened(record.key, record.version, self._open(household, record), sealed=record)

    def swap(self, household: str, record: Record, expected: Record | None, *, create: bool = False) -> bool:
        if record.key.startswith(SEALED_KEYS):
            record = Record(record.key, record.version, self._seal(household, record))
        if isinstance(expected, _Opened):
            expected = expected.sealed
        return super().swap(household, record, expected, create=create)

    def _seal(self, household: str, record: Record) -> str:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        key = self._kms().generate_data_key(
            KeyId=self._key_id, KeySpec="AES_256", EncryptionContext=_context(household, record)
        )
        nonce = os.urandom(_NONCE_BYTES)
        ciphertext = AESGCM(key["Plaintext"]).encrypt(nonce, record.body.encode(), None)
        envelope = _Envelope(wrapped_key=_text(key["CiphertextBlob"]), nonce=_text(nonce), ciphertext=_text(ciphertext))
        return envelope.model_dump_json()

    def _open(self, household: str, record: Record) -> str:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        kms = self._kms()
        try:
            envelope = _Envelope.model_validate_json(record.body)
            key = kms.decrypt(
                CiphertextBlob=base64.b64decode(envelope.wrapped_key), EncryptionContext=_context(household, record)
            )
            nonce, ciphertext = base64.b64decode(envelope.nonce), base64.b64decode(envelope.ciphertext)
            return AESGCM(key["Plaintext"]).decrypt(nonce, ciphertext, None).decode()
        except (kms.exceptions.ClientError, InvalidTag, ValueError):
            raise StorageError(f"The stored record {record.key} cannot be decrypted.") from None


def _context(household: str, record: Record) -> dict[str, str]:
    """A record copied to another household does not open there."""
    return {"household": household, "record": record.key}


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()
