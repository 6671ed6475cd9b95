"""What holds for every text file that a user gives."""

from io import BytesIO

import pytest

import nelsp
from nelsp.errors import InputError
from nelsp.files import MAX_TEXT_BYTES, read_stream


@pytest.mark.parametrize(
    ("method", "name"), [("read", "a"), ("load", "a.pl"), ("load", "a.theory")]
)
def test_a_file_past_the_limit_is_refused(tmp_path, method, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with nelsp.KnowledgeBase() as kb, pytest.raises(InputError, match="larger than 250 MB"):
        getattr(kb, method)(tmp_path / name)


def test_a_stream_is_read_no_further_than_the_limit():
    data = bytes(2 * 10**6)
    assert read_stream(BytesIO(data), len(data), "stdin") == data
    with pytest.raises(InputError, match="stdin: it is larger than 1 MB"):
        read_stream(stream := BytesIO(data * 5), 10**6, "stdin")
    assert stream.tell() < len(data)
