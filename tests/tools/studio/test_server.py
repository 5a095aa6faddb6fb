"""The command, and what its server refuses."""

import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tools.studio.serving import CARDS, DAIRY, FILE, GAME, GOUDA, edit_elsewhere, files_under

from cardc.compiler.tools.studio.actions import actions_of
from cardc.compiler.tools.studio.server import listen

DELETION = json.dumps({"file": "cards.cards", "name": "Gouda", "base": GOUDA}).encode()


def test_it_prints_one_address_and_stops_at_ctrl_c(serve):
    studio = serve()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", studio.address)
    open_page = studio.connect()
    open_page.request("GET", f"/{studio.token}/changes")
    assert open_page.getresponse().status == 200
    status, output, messages = studio.stop()
    assert (status, output) == (130, "")
    assert messages.splitlines()[1:] == ["", "Stopped."]


def test_it_opens_a_browser_at_the_address(serve, write_files):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(120)
        send = f"socket.create_connection({listener.getsockname()}).sendall(sys.argv[1].encode())"
        write_files({"browser.py": f"import socket, sys; {send}"})
        studio = serve(DAIRY, ["set", "--port", 0], BROWSER=f"{sys.executable} browser.py %s")
        with listener.accept()[0] as browser:
            assert browser.recv(1000).decode() == studio.address


def test_names_that_are_not_utf8(serve):
    files = {"s\udce9t/game.toml": GAME, "s\udce9t/c\udcff.cards": CARDS}
    studio = serve(files, ["s\udce9t", "--no-open", "--port", 0])
    assert [card["name"] for card in studio.ask("set").json["cards"]] == ["Brie", "Gouda", "Fondue"]
    for level in (6, 7):
        texts = {"base": GOUDA.replace("5", str(level - 1)), "text": GOUDA.replace("5", str(level))}
        assert studio.ask("save-card", file="c\udcff.cards", name="Gouda", **texts).status == 200
    assert "level: 7" in Path("s\udce9t/c\udcff.cards").read_text()


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port(write_files, cardc):
    write_files(DAIRY)
    with listen(0) as taken:
        port = taken.getsockname()[1]
        result = cardc("studio", "set", "--port", port, "--no-open")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"port {port} is in use" in result.stderr and "--port" in result.stderr


def test_a_busy_usual_port_gives_way_to_a_free_one(write_files, cardc, monkeypatch):
    write_files(DAIRY)
    served = []
    monkeypatch.setattr(
        "cardc.compiler.tools.studio.server.serve",
        lambda _, on, *rest: served.append(on.getsockname()),
    )
    with listen(0) as taken:
        monkeypatch.setattr("cardc.compiler.tools.cli.studio._USUAL_PORT", taken.getsockname()[1])
        result = cardc("studio", "set", "--no-open")
        assert len(served) == 1 and served != [taken.getsockname()]
    assert "is in use, so the studio takes another" in result.stderr


@pytest.mark.parametrize(("path", "said"), [("nowhere", "no file or folder"), (".", "2 sets")])
def test_it_needs_one_set(write_files, cardc, path, said):
    write_files({"a/game.toml": GAME, "b/game.toml": GAME})
    result = cardc("studio", path, "--no-open", "--port", 0)
    assert result.exit_code == 1 and said in result.stderr


def test_every_address_needs_the_token(serve, open_set):
    studio, actions = serve(), actions_of(open_set())
    assert studio.request(f"/?token={studio.token}").status == 200
    for wrong in ("", "0" * 32, studio.token[:-1], "%C3%A9"):
        assert studio.request(f"/?token={wrong}").status == 403
        for path in ("page/main.js", "changes", "made/proof", "pictures/a"):
            assert studio.request(f"/{wrong}/{path}").status == 403
        for action in actions:
            assert studio.request(f"/{wrong}/actions/{action}", DELETION).status == 403
    assert FILE.read_text() == CARDS


def test_a_foreign_host_or_origin_is_refused_even_with_the_token(serve):
    studio = serve()
    path, port = f"/{studio.token}/actions/delete-card", studio.port
    for host in (f"cards.example:{port}", f"127.0.0.1.example:{port}", "127.0.0.1", ""):
        assert studio.request(path, DELETION, Host=host).status == 403
    for origin in ("http://cards.example", f"http://127.0.0.1:{port + 1}", "null"):
        assert studio.request(path, DELETION, Origin=origin).status == 403
    assert FILE.read_text() == CARDS
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert studio.request(path, DELETION, **own).status == 200
    assert "Gouda" not in FILE.read_text()


def test_only_the_pages_own_files_are_served(serve):
    studio = serve()
    script = studio.request(f"/{studio.token}/page/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert "script-src 'self';" in script.headers["Content-Security-Policy"]
    for path in ("page/../routes.py", "page/..%2Froutes.py", "pictures/cards.cards", "made/proof"):
        assert studio.request(f"/{studio.token}/{path}").status == 404


def test_bad_requests_get_plain_answers_and_change_nothing(serve, open_set):
    studio = serve()
    studio.ask("table-start", players=["human", "human"])
    before = files_under()
    bodies = (b"", b"[]", b"\xff", b"[" * 100_000, b"{}", b'{"file": 3}', b'{"file": "../a.cards"}')
    for action in actions_of(open_set()).keys() - {
        "set",
        "measure",
        "table",
        "saved-games",
        "add-rulebook",
        "open-file",
        "open-card",
    }:
        for body in bodies:
            answer = studio.request(f"/{studio.token}/actions/{action}", body)
            assert answer.status == 400 and answer.json["problems"][0]["message"]
    assert studio.request(f"/{studio.token}/reports/balance", b'{"games": 0}').status == 400
    assert files_under() == before


@pytest.mark.parametrize("path", ["set", "solo.cards"])
def test_changes_to_cards_and_to_art_are_announced(serve, path):
    files = DAIRY | {"solo.cards": f"game: cheese\n{GOUDA}"}
    studio = serve(files, [path, "--no-open", "--port", 0])
    connection = studio.connect()
    connection.request("GET", f"/{studio.token}/changes")
    events = connection.getresponse()

    def tile_after(change):
        old = studio.ask("set").json
        change()
        while int(re.sub(rb"(?s)^(?!data).*|\D", b"", events.readline()) or 0) <= old["version"]:
            pass
        return next(card for card in studio.ask("set").json["cards"] if card["name"] == "Gouda")

    file = FILE if path == "set" else Path(path)
    edited = tile_after(lambda: edit_elsewhere("Round", "Flat", file))
    assert edited["flavor"] == "Flat."
    assert tile_after(file.with_name("new.png").touch)["picture"] != edited["picture"]
    connection.close()


def test_two_studios_keep_every_save_that_they_acknowledge(serve):
    def card(name, level):
        return f'cheese "{name}"\n  level: {level}'

    def count_up(studio, name):
        for level in range(1, 40):
            texts = {"base": card(name, level), "text": card(name, level + 1)}
            assert studio.ask("save-card", file="cards.cards", name=name, **texts).status == 200

    studios = serve(DAIRY | {str(FILE): f"{card('A', 1)}\n{card('B', 1)}\n"}), serve({})
    with ThreadPoolExecutor() as threads:
        list(threads.map(count_up, studios, "AB"))
    assert FILE.read_text() == f"{card('A', 40)}\n{card('B', 40)}\n"
    assert len(files_under()) == 2
