import pytest

from gridtour import InputError, solve


def name_read(path, encoding):
    return solve(targets=path, encoding=encoding).routes[0].stops[0].name


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        ("Café", "latin_1 L1 iso8859_15 cp1252 mac_roman mac_latin2 utf_8 utf-8-sig utf_8_sig"),
        ("Café", "utf_16 utf_16_le utf_16_be UTF-16LE utf_32 utf_32_le utf_32_be"),
        ("倉庫", "shift_jis euc_jp euc_jisx0213 iso2022_jp iso2022_jp_2 iso2022_jp_3"),
        ("창고", "euc_kr iso2022_kr cp949"),
        ("Склад", "koi8_r kz1048 ptcp154 mac_cyrillic"),
    ],
)
def test_pythons_names_are_known(tmp_path, name, encodings):
    for encoding in encodings.split():
        (tmp_path / "t.csv").write_text(f"name,x,y\n{name},1,2\n", encoding=encoding)
        assert name_read(tmp_path / "t.csv", encoding) == name, encoding


def test_names_that_only_iconv_has_are_known(tmp_path):
    (tmp_path / "t.csv").write_text("name,x,y\nCafé,1,2\n", encoding="utf-16-be")
    assert name_read(tmp_path / "t.csv", "UCS-2BE") == "Café"
    with pytest.raises(InputError, match="klingon"):
        name_read(tmp_path / "t.csv", "klingon")


def test_a_name_with_two_meanings_keeps_iconvs(tmp_path):
    (tmp_path / "t.csv").write_text("name,x,y\n1\u301c2,1,2\n", encoding="shift_jis")
    assert name_read(tmp_path / "t.csv", "MS_Kanji") == "1\u301c2"
