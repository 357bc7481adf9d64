"""Web Push: the server's VAPID key, and a message encrypted for one device."""

import base64
import time
from typing import Any

import py_vapid.jwt  # pyright: ignore[reportMissingTypeStubs]
import pywebpush  # pyright: ignore[reportMissingTypeStubs]
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from yarl import URL

from ...domain.base.phrase import Reason
from ..storage.store import Store
from .receivers import Device, fingerprint
from .sender import Outgoing

KEY = "tw:vapid"
TOKEN_SECONDS = 6 * 3600
"""Apple wants a token reused, so all nodes share one for each push service and each such period."""
_NO_CONTACT = "mailto:turnwright@example.org"

BAD_KEYS = Reason(
    "invalid",
    "The subscription's keys are not valid: “p256dh” is a P-256 point and “auth” is 16 bytes, in base64url",
    "Ключи подписки не подходят: в «p256dh» нужна точка P-256, в «auth» — 16 байт, всё в base64url",
)

_jwt: Any = py_vapid.jwt  # Neither is fully annotated.
_pusher: Any = pywebpush.WebPusher


async def server_key(store: Store) -> ec.EllipticCurvePrivateKey:
    """The first node to need it makes it. Every subscription is bound to it, so it never changes."""
    if not (stored := await store.redis.get(KEY)):
        made = f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:x}"
        stored = await store.durably.set(KEY, made, nx=True, get=True) or made
    return ec.derive_private_key(int(stored, 16), ec.SECP256R1())


def public_key(key: ec.EllipticCurvePrivateKey) -> str:
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def check_keys(p256dh: str, auth: str) -> None:
    try:
        point, secret = (base64.b64decode(_padded(text), b"-_", validate=True) for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise BAD_KEYS() from None
    if (len(point), len(secret)) != (65, 16):
        raise BAD_KEYS()


async def sealed(store: Store, message: bytes, device: Device, site: str, ttl: int) -> Outgoing:
    keys = {"p256dh": _padded(device.p256dh), "auth": _padded(device.auth)}
    headers = {
        "Authorization": await _authorization(store, str(URL(device.url).origin()), site),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(ttl),
    }
    return Outgoing(
        device.url, headers, _pusher({"endpoint": device.url, "keys": keys}).encode(message)["body"]
    )


async def _authorization(store: Store, service: str, site: str) -> str:
    key = await server_key(store)
    public = public_key(key)
    claims = {
        "aud": service,
        "exp": (int(time.time()) // TOKEN_SECONDS + 2) * TOKEN_SECONDS,
        "sub": site if site.startswith("https://") else _NO_CONTACT,  # Push services take no other kind.
    }
    made, name = _jwt.sign(claims, key), f"tw:notices:token:{fingerprint(f'{public} {claims}')}"
    kept = await store.redis.set(name, made, nx=True, get=True, ex=TOKEN_SECONDS)
    return f"vapid t={kept.decode() if isinstance(kept, bytes) else made},k={public}"


def _padded(text: str) -> str:
    bare = text.rstrip("=")
    return bare + "=" * (-len(bare) % 4)
