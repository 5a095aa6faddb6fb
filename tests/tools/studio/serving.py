"""A small set, and a real `cardc studio` to talk to."""

import io
import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from PIL import Image

GAME = 'extends = "cheese"\nset = "Dairy"\n'
BRIE = 'cheese "Brie"\n  level: 3\n  forsight: draw 2'
BRIE_TEST = 'test "Brie draws two"\n  your hand: Brie\n  do: use Brie\n  expect your hand: 2 cards'
GOUDA = 'cheese "Gouda"\n  level: 5\n  tags: waxed\n  flavor: Round.'
FONDUE = 'power up "Fondue"\n  combine two cheeses you control'
CARDS = f"# The dairy's cards.\n\n{BRIE}\n\n{BRIE_TEST}\n\n# Hard ones\n{GOUDA}\n\n{FONDUE}\n"
DAIRY = {"set/game.toml": GAME, "set/cards.cards": CARDS}
FILE = Path("set/cards.cards")


def png(color="red"):
    saved = io.BytesIO()
    Image.new("RGB", (700, 500), color).save(saved, "png")
    return saved.getvalue()


def files_under(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edit_elsewhere(old, new, path=FILE):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Studio:
    def __init__(self, *arguments, env=None):
        command = [sys.executable, "-m", "cardc.compiler.cli", "studio", *map(str, arguments)]
        self._process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env
        )
        self.address = self._process.stdout.readline().strip()
        assert self.address, self._process.communicate()[1]
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def request(self, path, body=None, **headers):
        connection = self.connect()
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ask(self, action, **fields):
        return self.request(f"/{self.token}/actions/{action}", json.dumps(fields).encode())

    def stop(self):
        """Presses Ctrl-C. Gives the exit status, the rest of the output, and the messages."""
        if self._process.returncode is None:
            self._process.send_signal(signal.SIGINT)
            try:
                self._output = self._process.communicate(timeout=120)
            finally:
                self._process.kill()
        return self._process.returncode, *self._output
