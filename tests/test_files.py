import pytest

from jumpscope.errors import InputError, LimitError
from jumpscope.files import read_csv, read_json_lines, read_text


def saved(tmp_path, content):
    path = tmp_path / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        'id,long name\n1,"a, b"\n',
        "\ufeffID;Long Name\r\n\r\n1;a, b\r\n;\r\n",
        "My table\n\nlong-name\tid\na, b\t1",
        'sep=,\n id , long_name ,\n1,"a, b",\n',
    ],
)
def test_a_csv_as_people_save_it(tmp_path, text):
    rows = [row for _, row in read_csv(saved(tmp_path, text), ["id", "long_name"])]
    assert rows == [{"id": "1", "long_name": "a, b"}]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("id,name\n1,a\n", 'no "text" column'),
        ("id,text\n1,a, b\n", "row 2: more cells"),
        ('id,text\n1,"a\n2,b\n', "row 2: not valid CSV"),
        ("id,text,Text\n", "two columns"),
        ("id,text\n1,é".encode("cp1252"), "not UTF-8"),
    ],
)
def test_an_ambiguous_csv_is_refused_with_its_cause(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        list(read_csv(saved(tmp_path, text), ["id", "text"]))


def test_json_lines(tmp_path):
    path = saved(tmp_path, '\ufeff{"Text": "a\u2028b"}\r\n\r\n{"other": 1}\n')
    rows = read_json_lines(path, ["text"])
    assert next(rows)[1] == {"text": "a\u2028b"}
    with pytest.raises(InputError, match='line 3: no "text"'):
        next(rows)


def test_limits(tmp_path):
    with pytest.raises(LimitError, match="nested"):
        list(read_json_lines(saved(tmp_path, "[" * 1_000_000)))
    with pytest.raises(LimitError, match="limit of 3 bytes"):
        read_text(saved(tmp_path, "four"), max_bytes=3)
