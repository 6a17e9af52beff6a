#include "types/quoting.h"

#include <algorithm>

#include "types/conversion.h"

namespace sw {
namespace {

// The keywords that cannot stand everywhere that a name can. Each has a space on both sides.
constexpr std::string_view kRestrictedKeywords =
    " all analyse analyze and any array as asc asymmetric authorization between bigint binary bit"
    " boolean both case cast char character check coalesce collate collation column concurrently"
    " constraint create cross current_catalog current_date current_role current_schema"
    " current_time current_timestamp current_user dec decimal default deferrable desc distinct do"
    " else end except exists extract false fetch float for foreign freeze from full grant greatest"
    " group grouping having ilike in initially inner inout int integer intersect interval into is"
    " isnull join lateral leading least left like limit localtime localtimestamp national natural"
    " nchar none normalize not notnull null nullif numeric offset on only or order out outer"
    " overlaps overlay placing position precision primary real references returning right row"
    " select session_user setof similar smallint some substring symmetric table tablesample then"
    " time timestamp to trailing treat trim true union unique user using values varchar variadic"
    " verbose when where window with xmlattributes xmlconcat xmlelement xmlexists xmlforest"
    " xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable ";

bool is_plain_identifier(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; };
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_plain)) return false;
  return kRestrictedKeywords.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

std::string enclose(std::string_view text, char quote, std::string_view doubled) {
  std::string out(1, quote);
  for (const char c : text) {
    if (doubled.find(c) != std::string_view::npos) out.push_back(c);
    out.push_back(c);
  }
  out.push_back(quote);
  check_value_size(out.size());
  return out;
}

}  // namespace

std::string quote_identifier(std::string_view name) {
  return is_plain_identifier(name) ? std::string(name) : enclose(name, '"', "\"");
}

std::string quote_literal(std::string_view text) {
  if (text.find('\\') == std::string_view::npos) return enclose(text, '\'', "'");
  return 'E' + enclose(text, '\'', "'\\");
}

}  // namespace sw
