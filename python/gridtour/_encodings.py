"""Python's names for encodings, as iconv spells them."""

import codecs

# iconv knows most codecs by Python's own name for them.
_ICONV_NAMES = {
    "euc_jisx0213": "euc-jisx0213",
    "euc_jp": "euc-jp",
    "euc_kr": "euc-kr",
    "iso2022_jp": "iso-2022-jp",
    "iso2022_jp_2": "iso-2022-jp-2",
    "iso2022_jp_3": "iso-2022-jp-3",
    "iso2022_kr": "iso-2022-kr",
    "kz1048": "rk1048",
    "mac-latin2": "mac-centraleurope",
    "mac-roman": "macintosh",
    "ptcp154": "pt154",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
    "utf-32-be": "utf-32be",
    "utf-32-le": "utf-32le",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",  # The library always drops the mark.
}


def iconv_name(encoding: str) -> str:
    """A name that Python does not know is left for iconv to judge."""
    if str.lower(encoding) == "ms_kanji":  # To iconv it is Shift JIS, but to Python cp932.
        return encoding
    try:
        codec = codecs.lookup(encoding).name
    except LookupError:
        return encoding
    return _ICONV_NAMES.get(codec, codec)
