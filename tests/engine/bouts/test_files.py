import pytest

from adapters.files import decode_text
from engine.text.refusals import Unreadable

TEXT = "name,tribe\nZoë 一 🐉,skywing\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_is_read_with_or_without_its_mark(mark, encoding, line_end):
    assert decode_text((mark + TEXT.replace("\n", line_end)).encode(encoding), pytest.fail) == TEXT


def test_utf32_is_not_mistaken_for_utf16():
    assert decode_text(TEXT.encode("utf-32"), pytest.fail) == TEXT


def test_a_legacy_encoding_is_read_as_windows_1252_with_a_warning():
    warnings = []
    assert decode_text("Zoë’s".encode("cp1252"), warnings.append) == "Zoë’s"
    assert "Windows-1252" in warnings[0]


@pytest.mark.parametrize("name", ["Zoë", "Åsa", "Œil", "Ægir", "ÉÈ", "José", "Straße", "Šimon Žák", "Ash – Elm"])
@pytest.mark.parametrize(
    "layout", ["{}", "Name\n{}", "Name\n{}\n", "Name,Wins\n" + "Ash,1\n" * 50_000 + "{},2\n"], ids=len
)
def test_one_western_name_is_read_rightly_in_a_file_of_any_length(layout, name):
    text, warnings = layout.format(name), []
    assert decode_text(text.encode(), pytest.fail) == text
    assert decode_text(text.encode("cp1252"), warnings.append) == text
    assert len(warnings) == 1


@pytest.mark.parametrize("text", ["", "Ash", "BMO skywing\nZoë icewing\n", "# coding: cp1252\nZoë\n"])
def test_utf8_is_read_without_a_warning_whatever_it_begins_with(text):
    assert decode_text(text.encode(), pytest.fail) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\0", "not plain text"), (TEXT.encode("utf-16")[:-1], "begins as UTF-16")],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        decode_text(data, pytest.fail)


def test_a_bad_byte_after_a_utf8_mark_is_refused_and_not_read_as_windows_1252():
    with pytest.raises(Unreadable, match="begins as UTF-8 text, and stops being that at byte 6"):
        decode_text(b"\xef\xbb\xbfZo\xeb and Bob", pytest.fail)
