"""A bare client of protocol 3, for tests that need to choose every message."""

import socket
import struct
from collections.abc import Sequence
from dataclasses import dataclass

from harness.servers import HOST, PATIENCE_S, Server

PROTOCOL_3 = 3 << 16
CANCEL_REQUEST = 80877102
TLS_REQUEST = 80877103


def string(text: str | bytes) -> bytes:
    return (text.encode() if isinstance(text, str) else text) + b"\0"


def packet(body: bytes) -> bytes:
    return struct.pack("!i", len(body) + 4) + body


def message(kind: str, body: bytes = b"") -> bytes:
    return kind.encode() + packet(body)


def counted(code: str, numbers: Sequence[int]) -> bytes:
    return struct.pack(f"!H{len(numbers)}{code}", len(numbers), *numbers)


def startup(version: int = PROTOCOL_3, **parameters: str) -> bytes:
    pairs = {"user": "postgres", **parameters}.items()
    body = b"".join(string(name) + string(value) for name, value in pairs)
    return packet(struct.pack("!i", version) + body + b"\0")


def query(text: str | bytes) -> bytes:
    return message("Q", string(text))


def parse(text: str, name: str = "", types: Sequence[int] = ()) -> bytes:
    return message("P", string(name) + string(text) + counted("I", types))


def bind(
    arguments: Sequence[bytes | None] = (),
    statement: str = "",
    portal: str = "",
    formats: Sequence[int] = (),
    result_formats: Sequence[int] = (),
) -> bytes:
    body = string(portal) + string(statement) + counted("h", formats)
    body += struct.pack("!H", len(arguments))
    for value in arguments:
        body += struct.pack("!i", -1) if value is None else struct.pack("!i", len(value)) + value
    return message("B", body + counted("h", result_formats))


def describe(kind: str, name: str = "") -> bytes:
    return message("D", kind.encode() + string(name))


def close(kind: str, name: str = "") -> bytes:
    return message("C", kind.encode() + string(name))


def execute(portal: str = "", max_rows: int = 0) -> bytes:
    return message("E", string(portal) + struct.pack("!i", max_rows))


def run(text: str) -> bytes:
    """The extended protocol's steps for a statement without parameters."""
    return parse(text) + bind() + execute()


SYNC = message("S")
FLUSH = message("H")


@dataclass
class Reply:
    kind: str
    body: bytes

    def fields(self) -> dict[str, str]:
        """Those of an error or a notice."""
        return {chr(part[0]): part[1:].decode() for part in self.body.split(b"\0") if part}

    def values(self) -> list[bytes | None]:
        """Those of a row."""
        values: list[bytes | None] = []
        rest = self.body[2:]
        while rest:
            (size,) = struct.unpack("!i", rest[:4])
            values.append(None if size < 0 else rest[4:4 + size])
            rest = rest[4 + max(size, 0):]
        return values

    def __str__(self) -> str:
        """The kind, and what most tests care about: "C SELECT 1", "E 22012", "Z I"."""
        if self.kind in "EN":
            return f"{self.kind} {self.fields()['C']}"
        if self.kind == "D":
            shown = ("NULL" if value is None else value.decode() for value in self.values())
            return "D " + "|".join(shown)
        if self.kind == "A":
            return "A " + self.body[4:-1].replace(b"\0", b"=").decode()
        if self.kind in "CSZ":
            return f"{self.kind} " + self.body.removesuffix(b"\0").replace(b"\0", b"=").decode()
        return self.kind


class WireClient:
    def __init__(self, server: Server) -> None:
        self.socket = socket.create_connection((HOST, server.port), timeout=PATIENCE_S)
        self.input = self.socket.makefile("rb")
        self.greeting: list[Reply] = []

    def start(self, **parameters: str) -> "WireClient":
        self.greeting = self.replies_to(startup(PROTOCOL_3, **parameters))
        return self

    def cancel_key(self) -> bytes:
        return next(reply.body for reply in self.greeting if reply.kind == "K")

    def pid(self) -> int:
        return int.from_bytes(self.cancel_key()[:4], "big")

    def send(self, *messages: bytes) -> None:
        self.socket.sendall(b"".join(messages))

    def read(self) -> Reply | None:
        """None once the server has closed the connection."""
        try:
            header = self.input.read(5)
        except ConnectionResetError:
            return None
        if not header:
            return None
        (size,) = struct.unpack("!i", header[1:])
        return Reply(chr(header[0]), self.input.read(size - 4))

    def replies_to(self, *messages: bytes, until: str = "Z") -> list[Reply]:
        """Reads up to a reply of the given kind, or to the end of the connection."""
        self.send(*messages)
        replies = []
        while reply := self.read():
            replies.append(reply)
            if reply.kind == until:
                break
        return replies

    def talk(self, *messages: bytes, until: str = "Z") -> list[str]:
        return [str(reply) for reply in self.replies_to(*messages, until=until)]

    def __enter__(self) -> "WireClient":
        return self

    def __exit__(self, *exception: object) -> None:
        self.input.close()
        self.socket.close()


def cancel(server: Server, key: bytes) -> None:
    """Returns once the server has acted on the request."""
    with WireClient(server) as canceller:
        assert canceller.talk(packet(struct.pack("!i", CANCEL_REQUEST) + key)) == []
