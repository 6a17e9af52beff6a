#include "statement/phrases.h"

#include <string_view>

#include <fmt/format.h>

namespace sw::test {
namespace {

// Each member is a list for pick_listed.
struct Language {
  // {0} is a phrase of the language and {1} one of its subjects, both with their quotes.
  std::string_view calls;
  // A ~ in one of these stands for a phrase.
  std::string_view groups;
  std::string_view words;
  std::string_view subject_words;
};

constexpr std::string_view kDateWords =
    "2024-02-29 `1/8/99 `294276-12-31 `4714-11-24 `20240310`1999.366 `J2451187`Jan `december `Sat "
    "`12 `31 `0`99999999999`04:05 `23:59:60.9999999 `24:00:00`040506`T`PM `BC `Z`+15:59`-0830 `EST "
    "`DST `America/New_York `UTC+167`epoch`today `infinity`allballs`-`/`.`:`,` `é";
constexpr std::string_view kZoneWords =
    "EST`EDT`<+03>`5`-167`+24:59:59`:`,M3.2.0`,M12.5.6`,J365`,0`/2`/-167`,`Asia/Tokyo`UTC`/`.`é";
constexpr std::string_view kPatternSubjects = "a`a`b`ab`A`c` `\n`1`_`é`É`😀`aaaaaaaaaaaaaaaaaaaa";

constexpr Language kLanguages[] = {
    {"{1} ~ {0}`{1} ~* {0}`substring({1} FROM {0})`regexp_match({1}, {0}, 'n')`"
     "regexp_matches({1}, {0}, 'g')`regexp_replace({1}, {0}, '\\2\\&\\1', 'gi')`"
     "regexp_split_to_array({1}, {0})`regexp_count({1}, {0}, 2, 'x')`regexp_like({1}, {0}, 'b')`"
     "regexp_instr({1}, {0}, 2, 2, 1, 'w', 1)`regexp_substr({1}, {0}, 1, 2, 'e', 2)",
     "(~)`(~)*`(~)+`(~)+?`(~){0}`(~){2,3}`(~|~)`(~|)?`(?:~){1,}`(?=~)`(?!~)`(?<=~)`(?<!~)`(~)*\\1`"
     "(~)~\\1+`[~]`[^~]`\\(~\\)`(?i)~`***=~`(~){255}",
     "a`a`b`.`.*`a*?`b+`a?`a{0,2}`.{3}?`é`😀`^`$`|`\\1`\\2`\\w`\\W+`\\d`\\s`\\m`\\M`\\y`\\Y`\\A`"
     "\\Z`"
     "[a-é]`[[:alpha:]]`[[:<:]]`[[=a=]]`[[.-.]]`[^\\W]`\\u00e9`\\U0010ffff`\\x7fffffff`\\0`\\cA`-` "
     "`#`\\`{`(?#a)",
     kPatternSubjects},
    {"{1} LIKE {0}`{1} ILIKE {0} ESCAPE 'é'`{1} SIMILAR TO {0}`substring({1} SIMILAR {0} ESCAPE "
     "'#')",
     "(~)`(~|~)+`[~]`#\"~#\"`%~%", "a`b`%`%`_`é`😀`\\`#`{2}`?`^`[:alpha:]", kPatternSubjects},
    {"{0}::date`{0}::time`{0}::timestamp(0)`{0}::timestamptz`{0}::timestamptz AT TIME ZONE {1}`"
     "timestamp '2024-03-10 02:30' AT TIME ZONE {1}`set_config('TimeZone', {1}, true), "
     "{0}::timestamptz`"
     "date_trunc('week', timestamptz '294276-12-31 00:00Z', {1})",
     "~ ~", kDateWords, kZoneWords},
    {"{0}::interval`{0}::interval year to month`{0}::interval minute to second(0)`"
     "justify_interval({0})`{0}::interval * 1e9`timestamptz '2024-01-31' - {0}::interval",
     "P~`PT~`@ ~ ago`-~",
     "1 year `-2.5 mons `178956970 years `2147483647 days `1e3 `9223372036854775807 us `.5 weeks "
     "`1 millennium `1-11 `3 `04:05 `2562047788:00:54.775807 `1Y`-2.5M`1e9D`99999999999H`6.5S`T`"
     "0001-02-03`00010203`+`.`:",
     "a"},
    {"to_timestamp({1}, {0})`to_date({1}, {0})`to_char(timestamptz '4714-11-24 00:00Z BC', {0})`"
     "to_char(timestamp '294276-12-31 23:59:59.999999', {0})`"
     "to_timestamp(to_char(timestamptz '2024-12-30 13:05Z', {0}), {0})`"
     "to_char(interval '-178956970 years -2147483648 days -2562047788 hours', {0})",
     "FM~`FX~`TM~`~TH`\"~\"",
     "YYYY`Y,YYY`YY`IYYY`I`CC`BC`MM`Month`MON`RM`DD`DDD`IDDD`D`ID`Day`W`WW`IW`J`Q`HH`HH24`MI`SS`"
     "SSSS`MS`US`FF1`AM`TZ`TZH`TZM`OF` `-`\\`é",
     "1`12`-1`2024`0`366`2147483647`-2147483648`999999999`Jan`XII`Monday`PM`BC`th`+` `-`,`é"},
    {"to_number({1}, {0})`to_char(-1234.5678, {0})`to_char(1e-40, {0})`to_char(1.7e308::float8, "
     "{0})`"
     "to_char('NaN'::float4, {0})`to_char((-2147483648)::int, {0})`to_char(3999::bigint, {0})",
     "FM~`\"~\"`~.~", "9`999`0`,`.`D`G`S`MI`PL`SG`PR`L`V`RN`TH`EEEE`B`C` `é`99999999999999999999",
     "1`000`-`+`.`,`<`>` `$`é`99999999999999999999"},
    {"format({0}, 'é', -3, NULL)`format({0}, VARIADIC ARRAY[2, 1])", "%~s`%~I`%~L",
     "1$`3$`0$`-`*`*2$`5`2147483648`%%`é", "a"},
    {"{0}::json`{0}::jsonb`jsonb_pretty({0})`json_strip_nulls({0})`{0}::json #> {1}`{0}::jsonb #- "
     "{1}`"
     "jsonb_insert({0}, {1}, {0})",
     "[~]`[~,~]`{\"a\":~}`{\"a\":~,\"\":~}`\"~\"", "1`null`[]`-1e999`\"é\"`\\ud83d`\\ude00`\\u0000",
     "{a}`{0}`{-1,a}`{a,a,-2147483648}`{NULL}"},
    {"{0}::text[]`{0}::int[]`{0}::int4range`{0}::numrange[]`{0}::box`{0}::point`{0}::inet`"
     "{0}::regclass`{0}::regtype",
     "{~}`{~,~}`[~,~)`(~,~)`\"~\"`[~:~]={~}`~(~)`~.~`~[]",
     "1`1`-2147483648`2147483647`NULL`empty`int`varchar`pg_class`::`/`\\` `é", "a"},
};

std::string phrase_of(const Language& language, int depth, MutationDice& dice) {
  std::string phrase;
  do {
    if (depth == 0 || dice.one_in(2)) {
      phrase += dice.pick_listed(language.words);
      continue;
    }
    for (const char c : dice.pick_listed(language.groups)) {
      phrase += c == '~' ? phrase_of(language, depth - 1, dice) : std::string(1, c);
    }
  } while (dice.one_in(2));
  return phrase;
}

}  // namespace

std::string call_on_phrases(MutationDice& dice) {
  constexpr int kDeepestNesting = 3;
  const Language& language = dice.pick(kLanguages);
  const std::string phrase = phrase_of(language, kDeepestNesting, dice);
  std::string subject;
  do {
    subject += dice.pick_listed(language.subject_words);
  } while (!dice.one_in(3));
  return fmt::format(fmt::runtime(dice.pick_listed(language.calls)), fmt::format("'{}'", phrase),
                     fmt::format("'{}'", subject));
}

}  // namespace sw::test
