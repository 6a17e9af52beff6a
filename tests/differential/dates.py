"""Random expressions over dates, times, zones, intervals and format templates.

Each function of GENERATORS makes one expression. Many are meant to be errors, since text that
PostgreSQL refuses must not be given a meaning.
"""

from collections.abc import Callable
from random import Random

SESSION_ZONES = [
    "UTC", "America/New_York", "Australia/Lord_Howe", "Europe/Dublin", "MET", "-3.5", "utc+3",
    "AAA-1BBB,M3.5.0,M10.5.0/3", "AAA3BBB1:30,J300/0,45/25",
]
ZONES = SESSION_ZONES + """
    Z gmt EST edt MSK msd CET cest ART sgt YEKT lhdt NZDT ist Japan Europe/Moscow Etc/GMT+5 EST5EDT
    abc4def GMT+0200 GMT-2:30 +02 -0830 +5:45 -1:02:03 +16 +530 2 <+04>-4 Mars/Base nowhere
""".split()
UNITS = """
    microseconds us milliseconds ms second s minute m min hours h day d week w month mon quarter
    year y decade century millennium
""".split()
FIELDS = UNITS + "dow doy isodow isoyear julian epoch timezone timezone_hour timezone_m eon".split()
QUALIFIERS = [
    "", "", "", "year", "month", "day", "hour", "minute", "second", "second(2)", "year to month",
    "day to hour", "day to minute", "day to second(0)", "hour to minute", "hour to second",
    "minute to second", "minute to second(1)",
]
DATE_PATTERNS = """
    HH HH12 HH24 MI SS MS US FF1 FF3 FF5 SSSS SSSSS AM pm A.M. p.m. Y,YYY YYYY yyyy YYY YY Y IYYY
    IYY IY I BC ad B.C. a.d. MONTH Month month MON Mon MM mm DAY Day DY dy DDD IDDD DD dd D ID W WW
    IW CC J Q RM rm TZ tz TZH TZM OF FX YYYY MM DD HH24 MI
""".split()
TEMPLATE_TEXT = ["", "", "  ", ", ", '"of"', '\\"', *"  --/:.Té1"]


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def pick(rng: Random, words: str) -> str:
    return rng.choice(words.split())


def mutated(rng: Random, text: str) -> str:
    """Usually the same text; otherwise with one character added, dropped or replaced."""
    if rng.random() < 0.75:
        return text
    at = rng.randint(0, len(text))
    insertions: list[str] = ["", *" -+/.:,0159t"]
    return text[:at] + rng.choice(insertions) + text[at + rng.randint(0, 1):]


def mostly(rng: Random, usual: str, odd: str) -> str:
    return pick(rng, usual if rng.random() < 0.85 else odd)


def date_text(rng: Random) -> str:
    year = mostly(rng, "1999 2024 2011 2014 1900 0099 99 07 123", "0 70 12345 4714 294276 5874897")
    month = mostly(rng, "1 02 03 10 11 12 Jan feb March sept DEC", "0 13 Octo")
    day = mostly(rng, "1 08 9 24 27", "29 30 31 32")
    parts = rng.choice([[year, month, day]] * 3 + [[month, day, year], [day, month, year]] * 2
                       + [[year, day, month], [month, year, day], [year, "060"], [month, day]])
    return rng.choice(["-", "-", "/", ".", " ", " ", ", ", ""]).join(parts)


def clock_text(rng: Random) -> str:
    parts = [mostly(rng, "0 02 04 11 12 13 23", "24 25"), mostly(rng, "00 30 59", "5 60")]
    parts += rng.choice([[], [mostly(rng, "00 07 59", "60 61")]])
    return rng.choice([":", ":", ":", ""]).join(parts) + rng.choice(["", "", "", ".5", ".9999995"])


def datetime_input(rng: Random) -> str:
    kind = pick(rng, "date time timestamp timestamptz timestamptz timestamp(1)")
    words = [date_text(rng)] if rng.random() < (0.3 if kind == "time" else 0.95) else []
    if rng.random() < 0.7:
        words.append(rng.choice(["", "", "", "T"]) + clock_text(rng))
    if rng.random() < 0.4:
        words.append(rng.choice(ZONES))
    while rng.random() < 0.3:
        extra = pick(rng, "am PM bc AD Mon thurs at dst epoch infinity -infinity allballs J2451187"
                          " J2451187.25 y2001m02d04 h04mm05s06 12 2020")
        words.insert(rng.randint(0, len(words)), extra)
    if rng.random() < 0.1:
        rng.shuffle(words)
    text = "".join(word + rng.choice([" "] * 7 + [""]) for word in words)
    return f"{quoted(mutated(rng, text))}::{kind}"


def count_text(rng: Random) -> str:
    if rng.random() < 0.1:
        return pick(rng, "2147483647 -2147483648 2147483648 178956971 9223372036854775807 1e2")
    return pick(rng, "0 1 2 -1 +3 12 59 100 1.5 -0.25 .7 2. 0.0000005 33.333333 -7.99")


def interval_input(rng: Random) -> str:
    def term() -> str:
        return rng.choice([
            count_text(rng) + rng.choice([" ", " ", ""]) + rng.choice(UNITS),
            count_text(rng) + " " + rng.choice(UNITS),
            count_text(rng),
            rng.choice(["", "", "-", "+"]) + rng.choice([clock_text(rng), "4:30", "1-2", "3-12"]),
        ])

    def lettered(letters: str) -> str:
        return "".join(count_text(rng) + letter for letter in letters if rng.random() < 0.5)

    if rng.random() < 0.25:
        text = "P" + rng.choice([lettered("YMWD"), lettered("YMD"), "1-02-03", "00010203", "1-2"])
        text += rng.choice(["", "T" + lettered("HMS"), "T04:05:06.5", "T040506", "T4"])
    else:
        text = " ".join(term() for _ in range(rng.randint(1, 3)))
        text = rng.choice(["", "", "", "@ "]) + text + rng.choice(["", "", "", " ago"])
    return f"interval {quoted(mutated(rng, text))} {rng.choice(QUALIFIERS)}"


def moment(rng: Random, kind: str) -> str:
    if rng.random() < 0.1:
        edges = ["infinity", "-infinity", "4714-11-25 BC", "294276-12-30", "0001-01-01 BC"]
        return f"{kind} '{rng.choice(edges)}'"
    day = rng.choice([
        f"{rng.randint(1, 2400):04}-{rng.randint(1, 12)}-{rng.randint(1, 28)}",
        f"{rng.randint(1990, 2030)}-{pick(rng, '01-01 01-31 02-28 03-31 12-29 12-31')}",
        pick(rng, "2024-03-10 2024-11-03 2024-03-31 2024-10-27 2024-04-07 2011-03-27 2014-10-26"),
    ])
    clock = f"{pick(rng, '0 1 1 2 2 3 6 12 23')}:{pick(rng, '00 30 59')}"
    seconds = rng.choice(["0", f"{rng.uniform(0, 59):.6f}"])
    return f"{kind} '{day} {clock}:{seconds}{' BC' if rng.random() < 0.1 else ''}'"


def span(rng: Random) -> str:
    terms = [f"{rng.randint(-size, size)} {unit}" for unit, size in [
        ("years", 300), ("months", 10), ("days", 40), ("hours", 30), ("us", 10**10),
    ] if rng.random() < 0.45]
    return f"interval '{' '.join(terms) or '1 day'}'"


def calculation(rng: Random) -> str:
    kind = pick(rng, "timestamp timestamptz")
    one, other = moment(rng, kind), moment(rng, kind)
    ordinary = f"{kind} '2024-11-03 01:{rng.randint(10, 59)}-04'"
    value = rng.choice([one, one, moment(rng, "date"), span(rng), f"time '3:4:{rng.random():.6f}'"])
    zone, field = quoted(rng.choice(ZONES)), quoted(rng.choice(FIELDS))
    factor = rng.choice([round(rng.uniform(-9, 9), rng.randint(0, 4)), 0.1, 7, 1e9])
    step = span(rng)
    fields = ", ".join(pick(rng, choices) for choices in [
        "2024 2011 -44 0", "3 10 13", "10 27 31", "0 2 24", "0 30", "0 59.9999999 60"])
    return rng.choice([
        f"{value} {pick(rng, '+ -')} {span(rng)}",
        f"{one} - {ordinary}",
        f"{span(rng)} {pick(rng, '* /')} ({factor})",
        f"age({one}, {other})" if "infinity" not in one + other else f"age({ordinary}, {ordinary})",
        f"justify_{pick(rng, 'days hours interval')}({span(rng)})",
        f"pg_catalog.extract({field}, {value})",
        f"date_part({field}, {value})",
        f"date_trunc({field}, {value})",
        f"date_trunc({field}, {moment(rng, 'timestamptz')}, {zone})",
        f"date_bin({span(rng)}, {one}, {other})",
        f"{one} AT TIME ZONE {rng.choice([zone, zone, span(rng)])}",
        f"make_timestamptz({fields}, {zone})",
        f"make_timestamp({fields})",
        f"({one})::{pick(rng, 'date time timestamp timestamptz timestamp(2)')}",
        f"({one}, {rng.choice([other, span(rng)])}) OVERLAPS ({ordinary}, {span(rng)})",
        f"array(SELECT generate_series({ordinary}, {ordinary} + 3 * {step}, {step}) LIMIT 5)",
    ])


def date_template(rng: Random) -> str:
    return "".join(
        rng.choice([""] * 8 + ["FM", "TM"]) + rng.choice(DATE_PATTERNS)
        + rng.choice([""] * 12 + ["th", "TH"]) + rng.choice(TEMPLATE_TEXT)
        for _ in range(rng.randint(1, 4)))


def date_formatting(rng: Random) -> str:
    value = rng.choice([moment(rng, "timestamp"), moment(rng, "timestamptz"), span(rng)])
    return f"to_char({value}, {quoted(date_template(rng))})"


def date_reading(rng: Random) -> str:
    template = date_template(rng)
    text = f"to_char({moment(rng, 'timestamptz')}, {quoted(mutated(rng, template))})"
    if rng.random() < 0.4:
        noise = quoted(rng.choice(["", *" -+/0179x", "  ", " -"]))
        text = f"overlay({text} PLACING {noise} FROM {rng.randint(1, 9)} FOR {rng.randint(0, 1)})"
    return f"to_{pick(rng, 'date timestamp timestamp')}({text}, {quoted(template)})"


def number(rng: Random) -> str:
    kind = pick(rng, "numeric numeric int4 int8 float4 float8")
    if not kind.startswith("int") and rng.random() < 0.05:
        return f"'{pick(rng, 'NaN Infinity -Infinity 1e20 -0')}'::{kind}"
    size = rng.choice([0, 1, 1, 10, 1000, 1000, 10**6])
    return f"({rng.uniform(-size, size):.{rng.randint(0, 4)}f})::{kind}"


def number_template(rng: Random) -> str:
    parts = [pick(rng, "9 9 9 99 0 , G") for _ in range(rng.randint(0, 5))]
    if rng.random() < 0.6:
        parts.append(pick(rng, ". . D"))
        parts += [pick(rng, "9 9 0 99999") for _ in range(rng.randint(0, 3))]
    while rng.random() < 0.6:
        extra = pick(rng, 'FM FM FM S S MI PL SG PR L TH th V9 RN rn EEEE B $ "a\\"9" \\" é Mi')
        parts.insert(rng.choice([0, len(parts), rng.randint(0, len(parts))]), extra)
    return "".join(parts)


def number_formatting(rng: Random) -> str:
    if rng.random() < 0.03:
        size = rng.choice([-1, 1]) * rng.choice([10, 10239, 10240]) * 1024 ** rng.randint(0, 6)
        kind = pick(rng, "int8 numeric")
        return f"pg_size_pretty(({size} + {rng.uniform(-600, 600):.1f})::{kind})"
    return f"to_char({number(rng)}, {quoted(number_template(rng))})"


def number_reading(rng: Random) -> str:
    template = quoted(number_template(rng))
    noise = "".join(rng.choice("0123456789 .,-+<$") for _ in range(rng.randint(1, 7)))
    text = rng.choice([quoted(noise), f"to_char({number(rng)}, {template})"])
    return f"to_number({text}, {template})"


GENERATORS: list[Callable[[Random], str]] = [
    datetime_input, interval_input, calculation, date_formatting, date_reading, number_formatting,
    number_reading,
]
