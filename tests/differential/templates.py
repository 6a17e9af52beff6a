"""Operators and functions, as SQL with holes.

`<int>` is any expression of that kind, and `<day|month>` one of the words. Templates are separated
by a semicolon or a new line.
"""

import re


def _split(text: str) -> list[str]:
    return [template.strip() for template in re.split(r"[;\n]", text) if template.strip()]


HOLE = re.compile(r"<([a-z]+|[\w.:/ -]*(?:\|[\w.:/ -]*)+)>")

# By the kind of the result. These never fail, so it does not matter which rows a plan feeds them.
_TOTAL = {
    "int": """
        <int>::int + <int>; <int>::int - <int>; <int>::int * <int> % 100; <int> / 2; <int> % 3
        - <int>; abs(<int>); <int> & <int>; length(<text>); strpos(<text>, <text>); <bool>::int
        cardinality(<ints>); (<ints>)[<int>]; lower(<range>); extract(month FROM <date>)::int
        (<big> % 7)::int; masklen(<inet>); octet_length(<bytes>); num_nulls(<int>, <text>)
    """,
    "big": "<big> / 3; <int>::bigint; <big> # <big>; <big> >> 2",
    "num": """
        <num> + <num>; <num> - <int>; round(<num> * <num>, 4); <num> / 4; round(<num>, 1); - <num>
        trunc(<num>); ceil(<num>); abs(<num>); <int>::numeric; <num> % 2; sign(<num>)
    """,
    "float": "<float>::float8 + <float>; <float>::float8 / 2; abs(<float>); <int>::float8",
    "text": """
        <text> || <text>; lower(<text>); upper(<text>); left(<text>, <int>::int); btrim(<text>)
        substr(<text>, <int>::int, 2); replace(<text>, 'a', <text>); <int>::text; reverse(<text>)
        <json> ->> '<a|b>'; (<texts>)[<int>]; concat(<text>, <int>); <mood>::text; <date>::text
        split_part(<text>, ',', 2); to_char(<ts>, 'YYYY-MM'); array_to_string(<ints>, '-')
        jsonb_typeof(<json>); host(<inet>); encode(<bytes>, 'hex'); <text>::varchar(2)
    """,
    "bool": """
        <text> LIKE '<a|ab|Hel|>%'; <text> LIKE '%<b|abc|llo Wo>%'; <text> NOT ILIKE '<a|h>_%'
        <text> ~ '^<a|ab|Z>'; <text> SIMILAR TO '(a|b)+'; starts_with(<text>, <text>)
        <int> < <num>; <int> = <float>; <int> <= <big>; <date> <= <ts>; <ts> > <tstz>
        <int> = ANY (<ints>); <int> <> ALL (<ints>); <text> = ANY (<texts>)
        (<int>, <text>) < (<int>, <text>); (<int>, <int>) = (<int>, <int>)
        (<int>, <num>) >= (<int>, <num>); (<int>, <date>) IS NOT NULL
        (<date>, <span>) OVERLAPS (<date>, <date>); <inet> <<= <inet>
    """,
    "date": "<date> + <int>::int; <ts>::date; <tstz>::date",
    "time": "<time> + <span>; <ts>::time",
    "ts": """
        <ts> + <span>; <date> + <time>; date_trunc('<day|week|month|year>', <ts>); <date>::timestamp
        <tstz> AT TIME ZONE '<UTC|Asia/Tokyo>'
    """,
    "tstz": "<tstz> - <span>; <ts>::timestamptz; <ts> AT TIME ZONE 'America/New_York'",
    "span": "<span> + <span>; <ts> - <ts>; - <span>; <span> * 2; <time> - <time>; age(<ts>, <ts>)",
    "bytes": "<bytes> || <bytes>; substr(<bytes>, 2)",
    "json": """
        <json> -> '<a|b>'; <json> -> <int>::int; <json> #> '{a,b}'; <json> || <json>
        jsonb_build_object('a', <int>); to_jsonb(<ints>); jsonb_strip_nulls(<json>)
    """,
    "ints": """
        ARRAY[<int>::int, <int>::int]; <ints> || <ints>; <ints> || <int>::int; (<ints>)[2:3]
        array_remove(<ints>, <int>::int)
    """,
    "texts": "string_to_array(<text>, ','); ARRAY[<text>::text]; <ints>::text[]",
    "range": "<range> * <range>; range_merge(<range>, <range>); int4range(<int>::int, NULL)",
    "inet": "network(<inet>)::inet",
    "point": "<point> + <point>; center(<box>)",
    "box": "box(<point>, <point>); <box> + <point>",
}
TOTAL = {kind: _split(templates) for kind, templates in _TOTAL.items()}

# What an index on a column of the kind can answer, besides comparisons. `@@@` is the column.
_SEARCHES = {
    "text": "@@@ LIKE '<a|ab|Hel>%'; @@@ LIKE '%<bca|llo W|ebr>%'; @@@ ILIKE '%<WORLD|abc>%'",
    "json": """
        @@@ @> <json>; @@@ ? '<a|b|ab>'; @@@ ?| <texts>; @@@ ?& <texts>; @@@ <@ <json>
        @@@ @> '{"a": <1|2>}'
    """,
    "ints": "@@@ @> <ints>; @@@ <@ <ints>; @@@ && <ints>; <ints> <@ @@@",
    "texts": "@@@ @> <texts>; @@@ && <texts>",
    "range": """
        @@@ && <range>; @@@ @> <int>::int; @@@ @> <range>; @@@ <@ <range>; @@@ << <range>
        @@@ >> <range>; @@@ -|- <range>; @@@ &< <range>; @@@ &> <range>
    """,
    "point": """
        @@@ <@ <box>; <box> @> @@@; @@@ << <point>; @@@ |>> <point>; @@@ ~= <point>
        @@@ <-> <point> < 3
    """,
    "box": """
        @@@ && <box>; @@@ @> <box>; @@@ <@ <box>; @@@ ~= <box>; @@@ << <box>; @@@ &> <box>
        @@@ <<| <box>; @@@ &<| <box>; @@@ @> <point>
    """,
}
SEARCHES = {kind: _split(templates) for kind, templates in _SEARCHES.items()}

# Each gives a value of its kind whatever order the rows come in. `@@@` is where FILTER may go.
_AGGREGATES = {
    "int": """
        count(*) @@@; count(<text>) @@@; count(DISTINCT <int>) @@@; count(DISTINCT <num>) @@@
        sum(<int>::int) @@@ % 1000; sum(DISTINCT <int>::int) @@@ % 1000; bit_or(<int>) @@@
    """,
    "num": """
        sum(<num>) @@@; avg(<int>) @@@; avg(<num>) @@@; sum(<int>::bigint) @@@
        round(var_pop(<int>) @@@, 6); round(stddev(<num>) @@@, 6)
    """,
    "bool": "bool_and(<bool>) @@@; bool_or(<bool>) @@@",
    "span": "sum(<span>) @@@",
}
AGGREGATES = {kind: _split(templates) for kind, templates in _AGGREGATES.items()}

# These may fail, or be given edge values. Each is tried alone, on a single row. A date past the
# last timestamp is not compared with one, since Sapwood deliberately refuses that. And right()
# is not given the smallest integer, which overflows as PostgreSQL negates it.
PARTIAL = _split(r"""
    <int> + <int>; <int> - <big>; <int> * <int>; <big> * <big>; <int> / <int>; <big> % <int>
    - <big>; abs(<big>); <int> << <int>::int; ~ <int>; gcd(<int>, <int>); lcm(<big>, <int>)
    <int>::smallint; <big>::int; <num>::int; <num>::bigint; <float>::int; <float>::bigint
    <float>::numeric; <num>::float8; <num>::real; <float>::real; <num>::numeric(<5|10>, <0|2|4>)
    <num> + <num>; <num> * <num>; <num> / <num>; <num> % <num>; div(<num>, <num>); sqrt(<num>)
    ln(<num>); log(<num>); exp(<num> % 50); power(<num> % 1000, <int> % 9); scale(<num>)
    round(<num>, <int>::int % 30); trunc(<num>, <int>::int % 30); floor(<num>); min_scale(<num>)
    width_bucket(<num>, <0|-5|1.5>, <0|10|-7.25>, <3|10>)
    width_bucket(<float>, 0, 10, <int>::int)
    <float> + <float>; <float> * <float>; <float> / <float>; <float> ^ <float>; <float> - <num>
    <sqrt|cbrt|ln|exp|round|ceil|trunc|sign|sin|cos|atan|asin|degrees|log|tanh>(<float>)
    <sind|cosd|tand|asind|acosd|atand|asinh|acosh|atanh>(<float>); factorial(<int> % 30)
    to_hex(<big>); pg_size_pretty(<big>)
    to_char(<num>, '<999D99|FM9999.00|0000|S999|999MI|9G999G999|FM990.099|999PR|9.99EEEE|99V9>')
    to_char(<int>, '<999|FM000|9999th|RN|FMrn|SG999|L999>')

    <text>::int; <text>::numeric; <text>::bool; <text>::date; <text>::char(3); <text>::name
    <text>::jsonb; <text>::text[]; <text>::mood; <text>::float8; <text>::bytea
    substr(<text>, <int>::int, <int>::int); substring(<text> FROM <int>::int)
    right(<text>, greatest(<int>::int, -2147483647))
    <lpad|rpad>(<text>, <int>::int % 50, <text>); initcap(<text>)
    <ltrim|rtrim|btrim>(<text>, <text>); repeat(<text>, <int>::int % 9); <upper|lower>(<text>)
    overlay(<text> PLACING <text> FROM <int>::int FOR <int>::int); position(<text> IN <text>)
    translate(<text>, <text>, <text>); split_part(<text>, <text>, <int>::int); chr(<int>::int)
    <ascii|md5|quote_ident|quote_literal|quote_nullable|bit_length|octet_length>(<text>)
    concat_ws(<text>, <int>, <bool>, <date>); format('%s %L %5I', <num>, <text>, <text>)
    format(<text>, <int>); <text> || <int>; <text> LIKE <text>; <text> ILIKE <text> ESCAPE 'a'
    <text> ~ <text>; <text> ~* <text>; <text> SIMILAR TO <text>; substring(<text> FROM <text>)
    regexp_replace(<text>, <text>, '[\&\1]', '<g|i|gi|>'); regexp_match(<text>, <text>)
    regexp_matches(<text>, <text>, 'g'); regexp_split_to_array(<text>, <text>)
    <regexp_count|regexp_substr|regexp_instr>(<text>, <text>, <1|2|3>)
    string_to_array(<text>, <text>, <text>); string_to_table(<text>, <text>)
    encode(<bytes>, '<base64|escape|hex>'); decode(<text>, '<base64|escape|hex>'); sha256(<bytes>)
    get_byte(<bytes>, <int>::int); get_bit(<bytes>, <int>); set_byte(<bytes>, <int>::int, 65)
    convert_from(<bytes>, 'UTF8'); position(<bytes> IN <bytes>); btrim(<bytes>, <bytes>)

    <date> + <int>::int; <date> - <date>; <date> + <span>; <date>::timestamptz; <date> + <time>
    <ts> + <span>; <tstz> + <span>; <tstz> - <tstz>; <time> - <span>; <ts>::timestamp(<0|2>)
    <span> * <float>; <span> / <float>; <span> + <span>; <span>::time
    <span>::interval <year|day|hour to minute|second>; justify_<days|hours|interval>(<span>)
    extract(<year|month|day|dow|doy|week|isoyear|quarter|century|epoch|julian|hour> FROM <date>)
    extract(<year|decade|millennium|isodow|hour|second|milliseconds|epoch> FROM <ts>)
    extract(<day|hour|timezone|timezone_hour|epoch|microseconds> FROM <tstz>)
    extract(<year|month|day|hour|minute|second|epoch|quarter|dow> FROM <span>)
    extract(<hour|second|epoch|day> FROM <time>); date_part('<year|second|epoch|week>', <ts>)
    date_trunc('<second|hour|week|quarter|decade|century|millennium>', <ts>)
    date_trunc('<hour|day|month>', <tstz>); date_trunc('<hour|day|year>', <span>)
    date_trunc('day', <tstz>, 'Australia/Sydney'); date_bin(<span>, <ts>, '2001-01-01')
    <ts> AT TIME ZONE '<Europe/Berlin|EST|Asia/Kolkata>'; <tstz> AT TIME ZONE 'America/Sao_Paulo'
    make_date(<int>::int, <int>::int, <int>::int); make_time(<int>::int, <int>::int, <num>::float8)
    make_interval(<years|weeks|days|mins> => <int>::int % 1000, secs => <int>)
    to_timestamp(<float>); isfinite(<date>)
    nullif(<date>, '5874897-12-31') < <tstz>; nullif(<date>, '5874897-12-31') = <ts>
    to_char(<ts>, '<YYYY-MM-DD HH24:MI:SS.US|Dy DD Mon YY|FMMonth FMDDth|IYYY-IW-ID|HH12 a.m.>')
    to_char(<tstz>, '<HH:MI AM TZ|OF|DDD D W WW Q|J CC|DAY MONTH|RM|SSSS MS|YYYY BC>')
    to_char(<span>, '<HH24:MI:SS|DD MM YYYY>'); to_date(<date>::text, '<YYYY-MM-DD|YYYY-DD-MM>')
    to_timestamp(<ts>::text, 'YYYY-MM-DD HH24:MI:SS')

    <json> - <text>::text; <json> - <int>::int; <json> #- <texts>; <json> #>> <texts>
    <json> @> <json>; <json> || <json>; <json> ? <text>; <json> < <json>; <json>::int; <json>::bool
    jsonb_set(<json>, <texts>, <json>, <bool>); jsonb_insert(<json>, <texts>, <json>, <bool>)
    jsonb_<pretty|array_length|each|each_text|object_keys|array_elements_text|typeof>(<json>)
    json_<array_length|each|each_text|object_keys|array_elements|strip_nulls>(<json>::json)
    to_json<b|>(<num>); to_json<b|>(<float>); to_json<b|>(<tstz>); to_json<b|>(<texts>)
    json<b|>_build_object(<text>, <date>, 'k', <json>); json<b|>_build_array(<span>, <bool>, <mood>)
    row_to_json(ROW(<int>, <text>, <ints>)); (<json>)[<text>::text]; json<b|>_object(<texts>)
    (SELECT r FROM jsonb_to_record(<json>) r(a int, b text))

    (<ints>)[<int>]; (<ints>)[<int>:<int>]; (<ints>)[:<int>]; (<ints>)[1][<int>]; <ints> || <ints>
    ARRAY[<ints>, <ints>]; array_<dims|ndims>(<ints>); array_<length|lower|upper>(<ints>, <1|2>)
    array_prepend(<int>::int, <ints>); array_position<s|>(<ints>, <int>::int); unnest(<texts>)
    array_replace(<ints>, <int>::int, <int>::int); array_to_string(<texts>, <text>, <text>)
    trim_array(<ints>, <int>::int); generate_subscripts(<ints>, 1); <ints> < <ints>
    <texts>::int[]; array_fill(<text>::text, ARRAY[<int>::int % 4]); ROW(<text>, <texts>, <bytes>)
    generate_series(<int> % 20, <int> % 20, <int>); generate_series(1, <num> % 5, 0.5)

    <range> + <range>; <range> - <range>; <range> -|- <range>; <upper|isempty|lower_inc>(<range>)
    int4range(<int>::int, <int>::int, '(]'); numrange(<num>, <num>); daterange(<date>, <date>, '[]')
    tstzrange(<tstz>, <tstz>) @> <tstz>; <inet>::cidr; <inet>::text; <inet> && <inet>
    <broadcast|netmask|hostmask|family>(<inet>); set_masklen(<inet>, <int>::int)
    <inet> + <int>; <inet> - <inet>; enum_range(<mood>, <mood>); enum_<first|last>(<mood>)
    <point> <-> <point>; round((<point> <-> <box>)::numeric, 9); <box> <-> <box>
    <point> * <point>; <box> / <point>
    <box> # <box>; <area|width|height>(<box>); (<point>)[<int>]; ARRAY[<box>, <box>]; <box> = <box>
    greatest(<int>, <num>, <float>); coalesce(<date>, <tstz>); nullif(<int>, <num>)
    CASE WHEN <bool> THEN <int> ELSE <text> END; <uuid> = <text>; <bool> + <int>
""")
