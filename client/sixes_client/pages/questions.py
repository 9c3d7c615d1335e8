"""Questions that hold up a connection until they are answered."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.page import Choice, Page, Question, Text

_Answer = TypeVar("_Answer")


async def _ask(client: Client, page: Callable[[Callable[[_Answer], None]], Page]) -> _Answer:
    future: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()

    def answer(value: _Answer) -> None:
        client.stack.remove(shown)
        future.set_result(value)

    def shown() -> Page:
        return page(answer)

    client.stack.append(shown)
    client.changed()
    return await future


async def password(client: Client, complaint: str) -> str:
    def page(answer: Callable[[str], None]) -> Page:
        line = Text(_("This server has a password. Ask the host for it."))
        question = Question(answer, 200, secret=True)
        return Page("password", _("Password"), client.hang_up, [line], question=question)

    client.remark = complaint
    return await _ask(client, page)


async def changed_key(client: Client) -> None:
    def page(answer: Callable[[None], None]) -> Page:
        warning = _(
            "This is not the server that was at this address before. It may have been set up"
            " afresh, or be posing as the old one to learn the password."
        )
        choices = [
            Choice(_("Do not connect"), client.hang_up),
            Choice(_("Send the password anyway"), lambda: answer(None)),
        ]
        return Page(
            "changed key", _("The server has changed"), client.hang_up, [Text(warning)], choices
        )

    await _ask(client, page)


async def resume(client: Client) -> bool:
    def page(answer: Callable[[bool], None]) -> Page:
        choices = [
            Choice(_("Resume it"), lambda: answer(True)),
            Choice(_("Start a new game"), lambda: answer(False)),
        ]
        return Page("resume", _("You have an unfinished game"), client.hang_up, choices=choices)

    return await _ask(client, page)
