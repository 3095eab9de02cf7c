# The methods of strings, and numbers to and from text. Case and class are those of ASCII, and fail beyond it.


def ord(text):
    assert len(text) == 1, "ord() takes one character"
    return ord(text[0])


def int(text, base=10):
    written = text.strip().replace("_", "")
    sign, start = (-1 if written[0] == "-" else 1), (1 if written[0] in "+-" else 0)
    if base != 10 and written[start : start + 2].lower() == {2: "0b", 8: "0o", 16: "0x"}.get(base):
        start += 2
    assert start < len(written) and 2 <= base <= 36, "int() was given no number"
    number = 0
    for letter in written[start:]:
        digit = ord(letter) - ord("0") if letter.isdigit() else ord(letter.lower()) - ord("a") + 10
        assert letter.isalnum() and digit < base, "int() was given no number"
        number = number * base + sign * digit
    return number


def _digit(letter):
    assert "0" <= letter <= "9", "int() was given no number"
    return ord(letter) - ord("0")


def _in_base(number, base, prefix):
    letters = []
    rest = abs(number)
    while rest or not letters:
        letters.append("0123456789abcdef"[rest % base])
        rest //= base
    letters.reverse()
    return ("-" if number < 0 else "") + prefix + "".join(letters)


@inline
def bin(number):
    return _in_base(number, 2, "0b")


@inline
def oct(number):
    return _in_base(number, 8, "0o")


@inline
def hex(number):
    return _in_base(number, 16, "0x")


def _quoted(text):
    assert all(" " <= letter <= "~" and letter not in "'\\" for letter in text), "this string would need escapes"
    return "'" + text + "'"


def _outcome_text(result):
    return "WIN" if result == WIN else "LOSS" if result == LOSS else "DRAW"


def _list_text(items):
    return "[" + ", ".join(repr(item) for item in items) + "]"


def _tuple_text(items):
    return "(" + ", ".join(repr(item) for item in items) + (",)" if len(items) == 1 else ")")


def _dict_text(table):
    return "{" + ", ".join(repr(key) + ": " + repr(item) for key, item in table.items()) + "}"


def _nested_text(value):
    return "None" if value is None else repr(tuple(value)) if isinstance(value, tuple) else str(int(value))


def _ascii(letter):
    assert ord(letter) >> 7 == 0, "this character is not in ASCII"
    return letter


def _char_isdigit(letter):
    return "0" <= _ascii(letter) <= "9"


def _char_islower(letter):
    return "a" <= _ascii(letter) <= "z"


def _char_isupper(letter):
    return "A" <= _ascii(letter) <= "Z"


def _char_isalpha(letter):
    return letter.islower() or letter.isupper()


def _char_isalnum(letter):
    return letter.isalpha() or letter.isdigit()


def _char_isspace(letter):
    return 9 <= ord(_ascii(letter)) <= 13 or 28 <= ord(letter) <= 32


def _char_lower(letter):
    return chr(ord(letter) + 32) if letter.isupper() else letter


def _char_upper(letter):
    return chr(ord(letter) - 32) if letter.islower() else letter


def _char_swapcase(letter):
    return letter.lower() if letter.isupper() else letter.upper()


def _str_isdigit(text):
    return len(text) > 0 and all(letter.isdigit() for letter in text)


def _str_isalpha(text):
    return len(text) > 0 and all(letter.isalpha() for letter in text)


def _str_isalnum(text):
    return len(text) > 0 and all(letter.isalnum() for letter in text)


def _str_isspace(text):
    return len(text) > 0 and all(letter.isspace() for letter in text)


def _str_islower(text):
    return text == text.lower() and text != text.upper()


def _str_isupper(text):
    return text == text.upper() and text != text.lower()


def _str_lower(text):
    return "".join(letter.lower() for letter in text)


def _str_upper(text):
    return "".join(letter.upper() for letter in text)


def _str_swapcase(text):
    return "".join(letter.swapcase() for letter in text)


def _str_capitalize(text):
    return text[:1].upper() + text[1:].lower()


def _is_at(text, part, place):
    """The part fits within the text."""
    for index in range(len(part)):
        if text[place + index] != part[index]:
            return False
    return True


@inline
def _starts(text, part, start, stop):
    """The places at which a search within the bounds may find the part."""
    first = 0 if start is None else max(start + len(text), 0) if start < 0 else start + 0
    return range(first, (len(text) if stop is None else _clamped(stop, len(text), 1, 0)) - len(part) + 1)


def _str_find(text, part, start=None, stop=None):
    for place in _starts(text, part, start, stop):
        if _is_at(text, part, place):
            return place
    return -1


def _str_rfind(text, part, start=None, stop=None):
    for place in reversed(_starts(text, part, start, stop)):
        if _is_at(text, part, place):
            return place
    return -1


def _str_index(text, part, start=None, stop=None):
    place = text.find(part, start, stop)
    assert place >= 0, "index() found no such string"
    return place


def _str_rindex(text, part, start=None, stop=None):
    place = text.rfind(part, start, stop)
    assert place >= 0, "rindex() found no such string"
    return place


def _str_count(text, part, start=None, stop=None):
    total = free = 0
    for place in _starts(text, part, start, stop):
        if place >= free and _is_at(text, part, place):
            total += 1
            free = place + len(part)
    return total


def _str_startswith(text, part, start=None):
    if isinstance(part, tuple):
        return any(text.startswith(each, start) for each in part)
    for place in _starts(text, part, start, None):
        return _is_at(text, part, place)
    return False


def _str_endswith(text, part):
    if isinstance(part, tuple):
        return any(text.endswith(each) for each in part)
    return len(part) <= len(text) and _is_at(text, part, len(text) - len(part))


def _str_removeprefix(text, part):
    return text[len(part) :] if text.startswith(part) else text


def _str_removesuffix(text, part):
    return text[: len(text) - len(part)] if text.endswith(part) else text


def _str_replace(text, old, new, count=-1):
    letters = []
    place = 0
    while place <= len(text):
        found = count != 0 and text.startswith(old, place)
        if found:
            letters.extend(new)
            count -= 1
        if found and old:
            place += len(old)
        else:
            letters.extend(text[place : place + 1])
            place += 1
    return "".join(letters)


def _str_split(text, sep=None, maxsplit=-1):
    parts = []
    start = 0
    if sep is None:
        while True:
            while start < len(text) and text[start].isspace():
                start += 1
            stop = start
            while stop < len(text) and (len(parts) == maxsplit or not text[stop].isspace()):
                stop += 1
            if stop == start:
                return parts
            parts.append(text[start:stop])
            start = stop
    assert sep, "split() was given an empty separator"
    while len(parts) != maxsplit and (found := text.find(sep, start)) >= 0:
        parts.append(text[start:found])
        start = found + len(sep)
    parts.append(text[start:])
    return parts


def _str_partition(text, sep):
    place = text.find(sep)
    return (text, "", "") if place < 0 else (text[:place], sep, text[place + len(sep) :])


def _str_rpartition(text, sep):
    place = text.rfind(sep)
    return ("", "", text) if place < 0 else (text[:place], sep, text[place + len(sep) :])


def _str_lstrip(text, letters=None):
    start = 0
    while start < len(text) and (text[start].isspace() if letters is None else text[start] in letters):
        start += 1
    return text[start:]


def _str_rstrip(text, letters=None):
    stop = len(text)
    while stop and (text[stop - 1].isspace() if letters is None else text[stop - 1] in letters):
        stop -= 1
    return text[:stop]


def _str_strip(text, letters=None):
    return text.lstrip(letters).rstrip(letters)


def _str_ljust(text, width, fill=" "):
    return text + fill * (width - len(text))


def _str_rjust(text, width, fill=" "):
    return fill * (width - len(text)) + text


def _str_zfill(text, width):
    sign = 1 if text and text[0] in "+-" else 0
    return text[:sign] + "0" * (width - len(text)) + text[sign:]
