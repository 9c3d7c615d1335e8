"""The server's own certificate."""

import ssl
from datetime import UTC, datetime
from pathlib import Path

from sixes_server.command_errors import CommandError
from sixes_server.store.directory import kept_key

IDENTITY = "tls.key"


def server_context(directory: Path) -> ssl.SSLContext:
    path = directory / IDENTITY
    kept_key(path, _new_identity)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.num_tickets = 0
    try:
        context.load_cert_chain(path, password=b"")
    except OSError:
        raise CommandError(
            f"{path} is damaged. Restore a backup; or delete it, and everyone returns as a new"
            " player."
        ) from None
    return context


def _new_identity() -> bytes:
    # Slow to import, and needed once in a server's life.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Sixes")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, secret, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
