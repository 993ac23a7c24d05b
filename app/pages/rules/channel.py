"""The line between one browser tab and its studio. Each action is carried out once, in order."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any

Json = dict[str, Any]


@dataclass
class BrowserLink:
    session: str = field(default_factory=secrets.token_hex)
    """Streamlit hands a restarted server the last actions again. They name the earlier session."""
    client: str = ""
    confirmed: int = 0
    replies: dict[int, Json | None] = field(default_factory=dict)
    request: Json | None = None
    """An action that the toolbar wants. The browser sends it, as only it has the newest text."""
    undos: dict[str, Callable[[], object]] = field(default_factory=dict)
    _lock: RLock = field(default_factory=RLock)

    def receive(self, message: Json, perform: Callable[[str, Json], Json | None]) -> None:
        """The browser sends each action until it is confirmed."""
        if message["session"] != self.session:
            return
        with self._lock:  # a rerun starts before the one that it interrupts has stopped
            if message["client"] != self.client:
                self.client, self.confirmed, self.replies = message["client"], 0, {}
            waiting = {action["number"]: dict(action) for action in message["queue"]}
            self.replies = {n: reply for n, reply in self.replies.items() if n in waiting}
            for number, details in waiting.items():
                if number > self.confirmed:
                    del details["number"]
                    try:
                        self.replies[number] = perform(details.pop("type"), details)
                    except Exception:  # a rerun is no Exception: what it interrupts is done again
                        self.confirmed = number
                        raise
                    self.confirmed = number

    def ask_for(self, action: str, **details: object) -> None:
        self.request = {"id": secrets.token_hex(8), "type": action, "details": details}

    def view(self) -> Json:
        names = ("session", "client", "confirmed", "replies", "request")
        return {name: getattr(self, name) for name in names}
