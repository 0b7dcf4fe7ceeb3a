"""The page in Firefox, which is driven through its own protocol, Marionette."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

import multiword as mw
from multiword.reading.lists.decisions import read_review

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


def eventually(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def written(path):
    return eventually(lambda: path.exists() and path.read_text("utf-8-sig"))


@pytest.fixture
def firefox(tmp_path):
    """Sends a WebDriver command and returns its value. Downloads go to `tmp_path`."""
    if not FIREFOX:
        pytest.skip("needs Firefox on PATH")
    settings = {
        "marionette.port": 0,  # any free one
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "browser.download.dir": str(tmp_path),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
    }
    (profile := tmp_path / "profile").mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
    (profile / "user.js").write_text("".join(lines))
    words = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(words, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            address = "127.0.0.1", int(written(profile / "MarionetteActivePort"))
            with socket.create_connection(address, 60) as link, link.makefile("rb") as replies:

                def receive():  # a message is its length, a colon and JSON
                    length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                    return json.loads(replies.read(int(length)))

                def send(name, **parameters):
                    message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                    link.sendall(b"%d:%b" % (len(message), message))
                    _, _, error, result = receive()
                    assert not error
                    return result.get("value")

                receive()
                send("NewSession")
                yield send
        finally:
            process.terminate()


def test_deciding_reloading_and_downloading(firefox, sample_corpus, tmp_path):
    def find(selector):
        [element] = firefox("FindElement", using="css selector", value=selector).values()
        return element

    def text(selector):
        return firefox("GetElementText", id=find(selector))

    def click(selector):
        firefox("ElementClick", id=find(selector))

    path, terms = tmp_path / "oil.html", mw.extract(sample_corpus)
    mw.write_report(sample_corpus, path, top=30)
    firefox("Navigate", url=path.as_uri())
    firefox("ElementSendKeys", id=find("#translation"), text="a 原油")
    click("#term [data-decision=accept]")
    firefox("ElementSendKeys", id=find("#scroller"), text="ra")
    firefox("Refresh")
    assert (text("#progress .accept"), text("#headword")) == ("2 accepted", terms[3])

    mw.write_report(sample_corpus, path, top=40)
    firefox("Refresh")
    click("#bring-back")
    click("#download")
    click("#glossary")
    assert "a 原油" in written(tmp_path / "oil-glossary.csv")
    written(tmp_path / "oil-decisions.csv")
    review = read_review(tmp_path / "oil-decisions.csv")
    assert [(term, *entry[:2]) for term, entry in review.items()] == [
        (terms[0], True, "a 原油"),
        (terms[1], False, None),
        (terms[2], True, None),
    ]
