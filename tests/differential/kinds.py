"""The kinds of value that columns and expressions have, and samples of each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    name: str
    # What a column may be declared as. Literals are cast to the first.
    types: tuple[str, ...]
    # No template in `templates.TOTAL` fails on these. The first are drawn most often.
    samples: tuple[str, ...]
    # For the statements that may fail: extremes, other spellings and bad input.
    edges: tuple[str, ...] = ()
    # Makes equal values identical, for where SQL does not say which of them is kept.
    canonical: str = "{}"
    index_methods: tuple[str, ...] = ("btree", "hash", "brin")
    has_min: bool = True
    is_ordered: bool = True


def _split(text: str) -> tuple[str, ...]:
    return tuple(text.split("|"))


MOODS = _split("ok|sad|happy|so so|Glad")

_ALL = [
    Kind(
        "int",
        ("int", "bigint", "smallint"),
        _split("1|2|0|3|4|5|7|-1|6|10|-3|42|-17|99"),
        _split("2147483647|-2147483648|32767|-32768|65536|2147483648| 12 |+5|1e3||1.5|31|64|255"),
    ),
    Kind(
        "big",
        ("bigint",),
        _split("1|0|3|-1|4294967296|2147483648|9223372036854775807|-9223372036854775808|-40000"),
        _split("9223372036854775808|3037000500|-9223372036854775807|0x10"),
    ),
    Kind(
        "num",
        ("numeric", "numeric(14,2)", "numeric(12)"),
        _split("1|2.5|0|1.00|-1.5|3|0.001|2.50|100|-0.5|12345.678|99.995|NaN|0.3333333333"),
        _split(
            "1e20|1e-20|-1e38|Infinity|-Infinity|123456789012345678901234567890123456789012.5|"
            "0.000|9999999999.5|.5|5.|1e|2147483647.5|-0.0049|170141183460469231731687303715884"
        ),
        canonical="trim_scale({})",
    ),
    Kind(
        "float",
        ("float8", "real"),
        _split("1|0|2.5|-1.5|3|0.125|-0|100|NaN|Infinity|-Infinity|65536|0.1"),
        _split("1e308|-1e308|1e-308|5e-324|1e309|inf|1e15|1e-5|0.5|3.5|9.3e18|1,5|123456.789"),
        canonical="({} + 0::real)",
    ),
    Kind(
        "text",
        ("text", "varchar", "varchar(40)", "char(24)"),
        _split("a|ab|b||abc|A|a |Hello World|é|日本語|a,b,,c|10|a%b|it's|abcabc| x y |Zebra_9"),
        _split(
            'a\\|\\|%|_|"q"|NULL|{a}|ß|😀|a\tb|1.5|-7|t|2020-01-02|(|[a-c]+|^a|b$|(a)(b)?|%s|.|,'
        ),
        canonical="({})::text",
    ),
    Kind("bool", ("bool",), _split("true|false"), _split("yes|OFF|tr|o|1|2"), has_min=False),
    Kind(
        "date",
        ("date",),
        _split("2024-02-29|2024-03-10|2000-01-01|1999-12-31|2023-01-31|2021-01-03|1970-01-01"),
        _split(
            "infinity|-infinity|0001-01-01|0044-03-15 BC|2023-02-29|5874897-12-31|Jan 8 1999|"
            "19990108|1/8/1999|epoch|2020-13-01|1582-10-10|12000-06-30"
        ),
    ),
    Kind(
        "time",
        ("time", "time(0)"),
        _split("12:00|00:00|23:59:59|08:30:15.25|01:02:03"),
        _split("24:00|23:59:60|4:05 PM|25:00|040506|23:59:59.9999999|allballs|12:00 AM"),
    ),
    Kind(
        "ts",
        ("timestamp", "timestamp(0)"),
        _split(
            "2024-02-29 12:00|2024-03-10 02:30|2000-01-01|1999-12-31 23:59:59.999|"
            "2024-11-03 01:30|2023-01-31 08:15:30.5|1969-07-20 20:17:40"
        ),
        _split(
            "infinity|-infinity|294276-12-31 23:59:59|4713-01-01 BC|2020-01-01T10:00:00Z|"
            "2020-01-01 24:00|0001-01-01|2020-02-30 10:00|January 8 04:05:06 1999|1900-01-01"
        ),
    ),
    Kind(
        "tstz",
        ("timestamptz",),
        _split(
            "2024-02-29 12:00+00|2024-03-10 07:00+00|2000-01-01 00:00+05:30|"
            "2024-11-03 05:30+00|2023-01-31 23:15:30.5-08|1985-10-26 01:21"
        ),
        _split(
            "infinity|-infinity|2024-03-10 02:30 America/New_York|2020-06-01 10:00 PST|"
            "1883-01-01 12:00|2020-01-01 10:00+16|2100-07-01 00:00 Europe/London"
        ),
    ),
    Kind(
        "span",
        ("interval",),
        _split("1 day|24 hours|1 mon|0|90 min|-1 day +2 hours|1 year 2 mons 3 days 04:05:06.5"),
        _split(
            "P1Y2M3DT4H|1.5 weeks|1-2|3 4:05:06|1 day ago|178000000 years|0.000001 sec|"
            "2147483647 days|1 fortnight|-1.5 mons|100000 hours|1 day 1 day"
        ),
        canonical="justify_interval({})",
    ),
    Kind(
        "uuid",
        ("uuid",),
        tuple(f"{digit * 8}-0000-4000-8000-{digit * 12}" for digit in "a01f7"),
        _split("{A0EEBC999C0B4EF8BB6D6BB9BD380A11}|a0eebc99"),
        has_min=False,
    ),
    Kind(
        "bytes",
        ("bytea",),
        _split("\\x00|\\x|abc|\\x0000|\\xff00|\\x0001ff|ab"),
        _split("\\xg0|\\x0|a\\\\b|\\001\\377|\\9"),
        has_min=False,
    ),
    Kind(
        "json",
        ("jsonb",),
        _split(
            '{"a": 1}|{"a": 2, "b": "x"}|[1, 2, 3]|{}|{"a": {"b": [1, null]}, "ab": true}|[]|'
            '["a", "b", {"a": 1}]|{"b": null}|{"a": [2, 1], "b": 1.5}'
        ),
        _split(
            'null|1|"a"|true|{"a":1,"a":2}|1e2|[1,]|"\\u00e9\\n"|"\\u0000"|{a:1}|[[1,[2]],[]]|-0.10'
        ),
        index_methods=("btree", "hash", "gin"),
        has_min=False,
    ),
    Kind(
        "ints",
        ("int[]",),
        _split("{1}|{1,2}|{}|{2,3,4}|{1,NULL}|{3,1,2,1}|{0,7}"),
        _split("{{1,2},{3,4}}|[0:1]={5,6}|{1,{2}}|{NULL}|{ 1 , 2 }|{1,}|[-2:-1]={1,2}"),
        index_methods=("btree", "hash", "gin"),
    ),
    Kind(
        "texts",
        ("text[]",),
        _split('{a}|{a,b}|{}|{ab,"",NULL}|{"x y",é,a}|{b,0}'),
        _split('{{a,1},{b,2}}|{"a\\"b",null,"null"}|{a|{a,1,b,2}'),
        index_methods=("btree", "gin"),
    ),
    Kind(
        "range",
        ("int4range",),
        _split("[1,5)|[3,4]|empty|(,3)|[5,10)|[2,)|(,)|(0,2]"),
        _split("[5,1)|[1,1)|[1,2147483647]|(1,2)|[1,2"),
        index_methods=("btree", "hash", "gist"),
        has_min=False,
    ),
    Kind(
        "inet",
        ("inet",),
        _split("10.0.0.1|10.0.0.0/8|192.168.1.5/24|::1|10.1.2.3/16|2001:db8::/32|0.0.0.0/0"),
        _split("256.0.0.1|10.0.0.1/33|::ffff:1.2.3.4|1:0:0:2:0:0:0:3"),
    ),
    Kind("mood", ("mood",), MOODS, _split("OK|"), index_methods=("btree", "hash")),
    Kind(
        "point",
        ("point",),
        _split("(0,0)|(1,1)|(3,4)|(-2,0.5)|(1,5)|(10,-10)"),
        _split("1,2|( 1 , 2 )|(1,2|(1.0000001,1)|(1e10,1e-10)"),
        index_methods=("gist",),
        has_min=False,
        is_ordered=False,
    ),
    Kind(
        "box",
        ("box",),
        _split("(0,0),(2,2)|(1,1),(3,5)|(3,4),(3,4)|(-5,-5),(5,5)|(2,0),(4,1)"),
        _split("((2,2),(0,1))|1,2,3,4|(1,2,3,4)|(1,2)"),
        index_methods=("gist",),
        has_min=False,
        is_ordered=False,
    ),
]

KINDS = {kind.name: kind for kind in _ALL}
INT, TEXT, BOOL, NUM = (KINDS[name] for name in ("int", "text", "bool", "num"))
# With the kinds that applications use most repeated, so that they are drawn most.
WEIGHTED = _ALL + [INT] * 8 + [TEXT] * 4 + [NUM] * 2
WEIGHTED_ORDERED = [kind for kind in WEIGHTED if kind.is_ordered]


def quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
