#include "statement/vocabulary.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

struct EdgeValues {
  std::string_view type;
  // A list for pick_listed.
  std::string_view values;
};

constexpr EdgeValues kEdgeValues[] = {
    {"bool", "t`f"},
    {"int2", "0`1`-1`2`32767`-32768"},
    {"int4", "0`1`-1`2`3`-2`13`32`64`1000`65536`1114112`2147483647`2147483646`-2147483648"},
    {"int8", "0`1`-1`2`4294967296`9223372036854775807`-9223372036854775808"},
    {"oid", "0`23`1259`2200`16384`16385`16386`16388`16390`4294967295"},
    {"float4", "0`-0`1.5`3.4e38`1e-45`NaN`Infinity`-Infinity"},
    {"float8", "0`-0`0.5`1`-1`1e19`-1e19`1.7e308`-1.7e308`5e-324`NaN`Infinity`-Infinity"},
    {"numeric",
     "0`1`-1`0.5`2.000`1e-40`1e38`-1e19`1e1000`1e-1000`NaN`Infinity`-Infinity`"
     "170141183460469231731687303715884105727`0.99999999999999999999999999999999999999"},
    {"text",
     "`a` `abc "
     "abc`é日😀`%`_\\`\"`,`a.b`t`1`-1`(a*)*\\1`(?=a)|[^[:alpha:]]{2,}`\\&\\2`g`nix`%1$*2$s`"
     "%-9999999999I`year`epoch`microseconds`millennium`week`UTC`Asia/Tokyo`+99`hex`base64`escape`"
     "LATIN1`YYYY-MM-DD HH12:MI:SS.US AM TZH`FMMonth DDth J IYYY IW CC "
     "RM`S9G999D99EEEE`RN`99V9PR`[]"},
    {"bytea", "\\x`\\x00`\\xff`\\xc3`abc"},
    {"uuid", "00000000-0000-0000-0000-000000000000`ffffffff-ffff-ffff-ffff-ffffffffffff"},
    {"date", "2024-02-29`0001-01-01`4714-11-24 BC`5874897-12-31`infinity`-infinity"},
    {"time", "00:00`24:00`23:59:59.999999"},
    {"timestamp",
     "2024-03-10 02:30`4714-11-24 00:00 BC`294276-12-31 23:59:59.999999`infinity`-infinity"},
    {"timestamptz",
     "2024-11-03 05:30Z`4714-11-24 00:00Z BC`294276-12-31 23:59:59.999999Z`infinity`-infinity"},
    {"interval",
     "0`1 us`-1 day`1 mon -30 days`2147483647 mons`-2147483648 mons`2147483647 days`"
     "-2147483648 days`9223372036854775807 us`-9223372036854775807 us"},
    {"json",
     "null`1e999`\"\\u0000\"`\"\\ud83d\"`[]`{}`[1, [2, {}]]`{\"a\": 1, \"a\": {\"\": null}}"},
    {"jsonb", "null`-1e999`\"a\"`true`[]`{}`[1, [2, {}]]`[{\"a\": [null]}]`{\"a\": {\"\": null}}"},
    {"_int4",
     "{}`{NULL}`{1,2,3}`{{1,2},{3,NULL}}`{{{{{{1}}}}}}`[2147483645:2147483646]={1,2}`"
     "[-2147483648:-2147483647]={1,2}"},
    {"_float8", "{}`{NULL}`{0,0.5,1}`{NaN}`{{0.1},{0.9}}"},
    {"_text",
     "{}`{NULL}`{a}`{a,0}`{-1}`{-2147483648}`{2147483647,\"\"}`{{a,1},{NULL,2}}`[0:0]={a}"},
    {"int4range", "empty`(,)`[1,5)`[-2147483648,2147483647)`(,2147483646]"},
    {"int8range", "empty`(,0]`[-9223372036854775808,9223372036854775807)"},
    {"numrange", "empty`[1,1]`(-Infinity,NaN]"},
    {"daterange", "empty`[-infinity,infinity]`(2024-01-01,5874897-12-30]"},
    {"tstzrange", "empty`[-infinity,infinity]`[2024-01-01,)"},
    {"inet", "0.0.0.0/0`255.255.255.255`10.1.2.3/9`::/0`::ffff:1.2.3.4`ffff::1/127"},
    {"cidr", "0.0.0.0/0`10.0.0.0/8`::/0"},
    {"point", "(0,0)`(NaN,1)`(Infinity,-Infinity)`(1e308,-1e308)"},
    {"box", "(0,0),(0,0)`(NaN,1),(2,3)`(Infinity,1e308),(-Infinity,-1e308)"},
    {"tid", "(0,1)`(0,0)`(4294967295,256)"},
    {"regclass", "t`pg_class`0`16384`16386"},
};

constexpr std::string_view kEdgeNumbers[] = {
    "0",     "1",     "2",          "(-1)",          "0.5",        "7",
    "100",   "3000",  "32768",      "(-2147483648)", "2147483647", "4294967296",
    "1e-30", "1e400", "1000000000", "NULL",          "$1",         "9223372036854775807"};

constexpr std::string_view kOtherTypeNames[] = {
    "varchar(1)", "char(3)", "numeric(2, -3)", "numeric(3, 5)", "numeric(1000, 999)",
    "time(0)",    "serial",  "timestamp(0)",   "interval year", "interval minute to second(1)"};

const EdgeValues& edges_for(std::string_view type, MutationDice& dice) {
  const auto* found = std::ranges::find(kEdgeValues, type, &EdgeValues::type);
  return found != std::end(kEdgeValues) ? *found : dice.pick(kEdgeValues);
}

// A type that a parameter of the type `declared` takes.
std::string_view actual_type(std::string_view declared, MutationDice& dice) {
  if (declared == "any") return dice.pick(kEdgeValues).type;
  if (!declared.starts_with("any")) return declared;
  if (declared.ends_with("range")) return "int4range";
  return declared.ends_with("array") && declared != "anynonarray" ? "_int4" : "int4";
}

std::string value_of_type(std::string_view type, MutationDice& dice) {
  if (dice.one_in(20)) return fmt::format("NULL::\"{}\"", type);
  return fmt::format("'{}'::\"{}\"", dice.pick_listed(edges_for(type, dice).values), type);
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

Vocabulary::Vocabulary() {
  SimulatedFileSystem files;
  Database database(files, "db", {}, nullptr, Database::Background::kNone);
  SqlSession session(database);

  types_ =
      words_of(session.value_of("SELECT string_agg(format('\"%s\"', typname), ' ') FROM pg_type"));
  types_.insert(types_.end(), std::begin(kOtherTypeNames), std::end(kOtherTypeNames));
  const TextRows routines = session.run(R"(
      SELECT name, kind, (SELECT string_agg(typname::text, ' ' ORDER BY place)
                          FROM unnest(types) WITH ORDINALITY u (id, place) JOIN pg_type ON oid = id)
      FROM (SELECT proname, prokind::text, string_to_array(proargtypes::text, ' ')::oid[] FROM pg_proc
            UNION ALL SELECT oprname, 'o', ARRAY[oprleft, oprright] FROM pg_operator)
           routines (name, kind, types))");
  for (const std::vector<std::string>& row : routines) {
    (row[1] == "o" ? operators_ : functions_).push_back({row[0], row[1][0], words_of(row[2])});
  }
}

std::string Vocabulary::type_name(MutationDice& dice) const { return dice.pick(types_); }

std::string Vocabulary::function_name(MutationDice& dice) const {
  return dice.pick(functions_).name;
}

std::string Vocabulary::operator_name(MutationDice& dice) const {
  return dice.pick(operators_).name;
}

std::string Vocabulary::number(MutationDice& dice) { return std::string(dice.pick(kEdgeNumbers)); }

std::string Vocabulary::string(MutationDice& dice) {
  return fmt::format("'{}'", dice.pick_listed(dice.pick(kEdgeValues).values));
}

std::string Vocabulary::typed_value(MutationDice& dice) {
  return value_of_type(dice.pick(kEdgeValues).type, dice);
}

std::string Vocabulary::call(MutationDice& dice, std::string_view operand) const {
  const Routine& routine = dice.pick(dice.one_in(4) ? operators_ : functions_);
  std::vector<std::string> arguments;
  for (const std::string& declared : routine.argument_types) {
    const std::string_view type = actual_type(declared, dice);
    const bool takes_operand = !operand.empty() && dice.one_in(routine.argument_types.size());
    arguments.push_back(takes_operand ? fmt::format("({})::\"{}\"", operand, type)
                                      : value_of_type(type, dice));
  }
  if (routine.kind == 'o') {
    if (arguments.size() == 1) arguments.insert(arguments.begin(), "");
    return fmt::format("({})", fmt::join(arguments, fmt::format(" {} ", routine.name)));
  }
  const bool has_window = routine.kind == 'w' || (routine.kind == 'a' && dice.one_in(2));
  return fmt::format("\"{}\"({}){}", routine.name, fmt::join(arguments, ", "),
                     has_window ? " OVER ()" : "");
}

}  // namespace sw::test
