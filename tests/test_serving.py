"""What `present`, the vote server and the desk share."""

import json
import mimetypes
import sys

import pytest

from lecturekit.errors import DataError
from lecturekit.teach import serving


def address_from(record, port=0):
    (listening,), address = serving.claim(record, port)
    with listening:
        assert listening.getsockname() == ("127.0.0.1", address.port)
    return address


def test_a_stored_address_is_used_again_unless_another_port_is_asked_for(tmp_path):
    with serving.claim(tmp_path / "one")[0][0] as held:  # so that the two ports differ
        port, other = held.getsockname()[1], address_from(tmp_path / "two").port
    (record := tmp_path / "address").write_text(f'{{"format": 1, "port": {port}, "secret": "ab"}}')
    assert str(address_from(record)) == f"http://127.0.0.1:{port}/ab/"
    assert address_from(record, port) == (port, "ab")
    moved = address_from(record, other)
    assert moved.port == other and len(moved.secret) == 48
    assert json.loads(record.read_text()) == {"format": 1, "port": other, "secret": moved.secret}
    assert sys.platform == "win32" or record.stat().st_mode & 0o777 == 0o600


def test_an_address_that_is_taken_is_given_up_with_its_secret(tmp_path):
    (listening,), first = serving.claim(tmp_path / "a")
    with listening:
        second = address_from(tmp_path / "a")
        assert first.port != second.port and first.secret != second.secret
        with pytest.raises(DataError, match=f"Port {first.port} cannot be used"):
            serving.claim(tmp_path / "b", first.port)


@pytest.mark.parametrize("damaged", [b"", b'{"format": 1, "po', b"[]", b"\xff", b'{"format": 1}'])
def test_a_damaged_record_is_replaced(tmp_path, damaged):
    (record := tmp_path / "address").write_bytes(damaged)
    assert address_from(record) == serving.last_address(record)


def test_a_record_that_cannot_be_written_stops_no_server(tmp_path):
    (tmp_path / "file").touch()
    assert address_from(tmp_path / "file/address").secret


def test_a_files_type_does_not_depend_on_what_the_system_calls_it(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".css", "application/x-css")
    assert mimetypes.guess_type("hall.css")[0] == "application/x-css"
    assert serving.content_type("assets/hall.css") == "text/css; charset=utf-8"
    assert "None" not in serving.content_type("assets/inter-bold.woff2")
