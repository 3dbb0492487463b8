"""Work of discord.py's that a tap can do without. Both lean on its insides, so its minor version is pinned."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from discord import Interaction, InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.state import AutoShardedConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter, async_context, interaction_message_response_params
from urllib3 import encode_multipart_formdata
from yarl import URL

from bot.cards.components import files, view_of
from bot.cards.parts import Card

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_OF_A_MESSAGE = ("id", "type", "flags", "content")


class LeanState(AutoShardedConnectionState[Any]):
    def parse_interaction_create(self, data: Any) -> None:
        """A tap comes with the whole card that was tapped, of which only the id and flags are ever read."""
        if tapped := data.get("message"):
            data = data | {"message": {key: tapped[key] for key in _OF_A_MESSAGE if key in tapped}}
        super().parse_interaction_create(data)


def edit_in_answer(interaction: Interaction[Any], card: Card) -> Callable[[], Awaitable[Any]]:
    """`response.edit_message`, made ready now and sent once, later. It asks for no copy of the message back."""
    params = interaction_message_response_params(
        type=InteractionResponseType.message_update.value,
        view=view_of(card),
        attachments=files(card),
        previous_allowed_mentions=interaction.client.allowed_mentions,
    )
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    adapter: Any = async_context.get()
    if isinstance(adapter, AsyncWebhookAdapter):
        session: Any = _Prepared(interaction._session, route, *_encoded(params))
        return partial(adapter.request, route, session)
    return partial(adapter.request, route, None, **params._asdict())  # The practice table's, which takes no bytes.


def _encoded(params: MultipartParameters) -> tuple[bytes, str]:
    """With its content type. aiohttp would write an upload in nine pieces, which took a sixth of a tap's time."""
    if not params.multipart:
        return json.dumps(params.payload, separators=(",", ":")).encode(), "application/json"
    words, *attached = params.multipart
    uploads = [(part["name"], (part["filename"], part["value"].read(), part["content_type"])) for part in attached]
    return encode_multipart_formdata([(words["name"], words["value"]), *uploads])


class _Prepared:
    """Stands in for the session, so that discord.py still sees to retries and rate limits."""

    def __init__(self, session: Any, route: Route, body: bytes, content_type: str) -> None:
        url, headers = URL(route.url, encoded=True), {"Content-Type": content_type}
        self._send = partial(session.request, route.method, url, data=body, headers=headers)

    def request(self, *_: object, **__: object) -> Any:
        return self._send()
