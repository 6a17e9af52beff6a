// The keywords of PostgreSQL 15. A word that only a later release reserves is an ordinary name,
// because stored views may use it as one; the grammar recognises such a word by its spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace sw {

struct Keyword {
  // Where it may stand as a name, besides after AS or a dot.
  enum class Category : std::uint8_t { kUnreserved, kColumnName, kTypeOrFunctionName, kReserved };

  std::string_view word;
  Category category = Category::kUnreserved;
  // Whether it can label a result column only after AS.
  bool needs_as = false;
};

namespace keyword_table {

using enum Keyword::Category;
inline constexpr bool kNeedsAs = true;

// clang-format off
inline constexpr Keyword kKeywords[] = {
    {"abort"}, {"absolute"}, {"access"}, {"action"}, {"add"}, {"admin"}, {"after"}, {"aggregate"},
    {"all", kReserved}, {"also"}, {"alter"}, {"always"}, {"analyse", kReserved},
    {"analyze", kReserved}, {"and", kReserved}, {"any", kReserved}, {"array", kReserved, kNeedsAs},
    {"as", kReserved, kNeedsAs}, {"asc", kReserved}, {"asensitive"}, {"assertion"}, {"assignment"},
    {"asymmetric", kReserved}, {"at"}, {"atomic"}, {"attach"}, {"attribute"},
    {"authorization", kTypeOrFunctionName},
    {"backward"}, {"before"}, {"begin"}, {"between", kColumnName}, {"bigint", kColumnName},
    {"binary", kTypeOrFunctionName}, {"bit", kColumnName}, {"boolean", kColumnName},
    {"both", kReserved}, {"breadth"}, {"by"},
    {"cache"}, {"call"}, {"called"}, {"cascade"}, {"cascaded"}, {"case", kReserved},
    {"cast", kReserved}, {"catalog"}, {"chain"}, {"char", kColumnName, kNeedsAs},
    {"character", kColumnName, kNeedsAs}, {"characteristics"}, {"check", kReserved}, {"checkpoint"},
    {"class"}, {"close"}, {"cluster"}, {"coalesce", kColumnName}, {"collate", kReserved},
    {"collation", kTypeOrFunctionName}, {"column", kReserved}, {"columns"}, {"comment"},
    {"comments"}, {"commit"}, {"committed"}, {"compression"}, {"concurrently", kTypeOrFunctionName},
    {"configuration"}, {"conflict"}, {"connection"}, {"constraint", kReserved}, {"constraints"},
    {"content"}, {"continue"}, {"conversion"}, {"copy"}, {"cost"}, {"create", kReserved, kNeedsAs},
    {"cross", kTypeOrFunctionName}, {"csv"}, {"cube"}, {"current"}, {"current_catalog", kReserved},
    {"current_date", kReserved}, {"current_role", kReserved},
    {"current_schema", kTypeOrFunctionName}, {"current_time", kReserved},
    {"current_timestamp", kReserved}, {"current_user", kReserved}, {"cursor"}, {"cycle"},
    {"data"}, {"database"}, {"day", kUnreserved, kNeedsAs}, {"deallocate"}, {"dec", kColumnName},
    {"decimal", kColumnName}, {"declare"}, {"default", kReserved}, {"defaults"},
    {"deferrable", kReserved}, {"deferred"}, {"definer"}, {"delete"}, {"delimiter"}, {"delimiters"},
    {"depends"}, {"depth"}, {"desc", kReserved}, {"detach"}, {"dictionary"}, {"disable"},
    {"discard"}, {"distinct", kReserved}, {"do", kReserved}, {"document"}, {"domain"}, {"double"},
    {"drop"},
    {"each"}, {"else", kReserved}, {"enable"}, {"encoding"}, {"encrypted"}, {"end", kReserved},
    {"enum"}, {"escape"}, {"event"}, {"except", kReserved, kNeedsAs}, {"exclude"}, {"excluding"},
    {"exclusive"}, {"execute"}, {"exists", kColumnName}, {"explain"}, {"expression"}, {"extension"},
    {"external"}, {"extract", kColumnName},
    {"false", kReserved}, {"family"}, {"fetch", kReserved, kNeedsAs},
    {"filter", kUnreserved, kNeedsAs}, {"finalize"}, {"first"}, {"float", kColumnName},
    {"following"}, {"for", kReserved, kNeedsAs}, {"force"}, {"foreign", kReserved}, {"forward"},
    {"freeze", kTypeOrFunctionName}, {"from", kReserved, kNeedsAs}, {"full", kTypeOrFunctionName},
    {"function"}, {"functions"},
    {"generated"}, {"global"}, {"grant", kReserved, kNeedsAs}, {"granted"},
    {"greatest", kColumnName}, {"group", kReserved, kNeedsAs}, {"grouping", kColumnName},
    {"groups"},
    {"handler"}, {"having", kReserved, kNeedsAs}, {"header"}, {"hold"},
    {"hour", kUnreserved, kNeedsAs},
    {"identity"}, {"if"}, {"ilike", kTypeOrFunctionName}, {"immediate"}, {"immutable"},
    {"implicit"}, {"import"}, {"in", kReserved}, {"include"}, {"including"}, {"increment"},
    {"index"}, {"indexes"}, {"inherit"}, {"inherits"}, {"initially", kReserved}, {"inline"},
    {"inner", kTypeOrFunctionName}, {"inout", kColumnName}, {"input"}, {"insensitive"}, {"insert"},
    {"instead"}, {"int", kColumnName}, {"integer", kColumnName}, {"intersect", kReserved, kNeedsAs},
    {"interval", kColumnName}, {"into", kReserved, kNeedsAs}, {"invoker"},
    {"is", kTypeOrFunctionName}, {"isnull", kTypeOrFunctionName, kNeedsAs}, {"isolation"},
    {"join", kTypeOrFunctionName},
    {"key"},
    {"label"}, {"language"}, {"large"}, {"last"}, {"lateral", kReserved}, {"leading", kReserved},
    {"leakproof"}, {"least", kColumnName}, {"left", kTypeOrFunctionName}, {"level"},
    {"like", kTypeOrFunctionName}, {"limit", kReserved, kNeedsAs}, {"listen"}, {"load"}, {"local"},
    {"localtime", kReserved}, {"localtimestamp", kReserved}, {"location"}, {"lock"}, {"locked"},
    {"logged"},
    {"mapping"}, {"match"}, {"matched"}, {"materialized"}, {"maxvalue"}, {"merge"}, {"method"},
    {"minute", kUnreserved, kNeedsAs}, {"minvalue"}, {"mode"}, {"month", kUnreserved, kNeedsAs},
    {"move"},
    {"name"}, {"names"}, {"national", kColumnName}, {"natural", kTypeOrFunctionName},
    {"nchar", kColumnName}, {"new"}, {"next"}, {"nfc"}, {"nfd"}, {"nfkc"}, {"nfkd"}, {"no"},
    {"none", kColumnName}, {"normalize", kColumnName}, {"normalized"}, {"not", kReserved},
    {"nothing"}, {"notify"}, {"notnull", kTypeOrFunctionName, kNeedsAs}, {"nowait"},
    {"null", kReserved}, {"nullif", kColumnName}, {"nulls"}, {"numeric", kColumnName},
    {"object"}, {"of"}, {"off"}, {"offset", kReserved, kNeedsAs}, {"oids"}, {"old"},
    {"on", kReserved, kNeedsAs}, {"only", kReserved}, {"operator"}, {"option"}, {"options"},
    {"or", kReserved}, {"order", kReserved, kNeedsAs}, {"ordinality"}, {"others"},
    {"out", kColumnName}, {"outer", kTypeOrFunctionName}, {"over", kUnreserved, kNeedsAs},
    {"overlaps", kTypeOrFunctionName, kNeedsAs}, {"overlay", kColumnName}, {"overriding"},
    {"owned"}, {"owner"},
    {"parallel"}, {"parameter"}, {"parser"}, {"partial"}, {"partition"}, {"passing"}, {"password"},
    {"placing", kReserved}, {"plans"}, {"policy"}, {"position", kColumnName}, {"preceding"},
    {"precision", kColumnName, kNeedsAs}, {"prepare"}, {"prepared"}, {"preserve"},
    {"primary", kReserved}, {"prior"}, {"privileges"}, {"procedural"}, {"procedure"},
    {"procedures"}, {"program"}, {"publication"},
    {"quote"},
    {"range"}, {"read"}, {"real", kColumnName}, {"reassign"}, {"recheck"}, {"recursive"}, {"ref"},
    {"references", kReserved}, {"referencing"}, {"refresh"}, {"reindex"}, {"relative"}, {"release"},
    {"rename"}, {"repeatable"}, {"replace"}, {"replica"}, {"reset"}, {"restart"}, {"restrict"},
    {"return"}, {"returning", kReserved, kNeedsAs}, {"returns"}, {"revoke"},
    {"right", kTypeOrFunctionName}, {"role"}, {"rollback"}, {"rollup"}, {"routine"}, {"routines"},
    {"row", kColumnName}, {"rows"}, {"rule"},
    {"savepoint"}, {"schema"}, {"schemas"}, {"scroll"}, {"search"},
    {"second", kUnreserved, kNeedsAs}, {"security"}, {"select", kReserved}, {"sequence"},
    {"sequences"}, {"serializable"}, {"server"}, {"session"}, {"session_user", kReserved}, {"set"},
    {"setof", kColumnName}, {"sets"}, {"share"}, {"show"}, {"similar", kTypeOrFunctionName},
    {"simple"}, {"skip"}, {"smallint", kColumnName}, {"snapshot"}, {"some", kReserved}, {"sql"},
    {"stable"}, {"standalone"}, {"start"}, {"statement"}, {"statistics"}, {"stdin"}, {"stdout"},
    {"storage"}, {"stored"}, {"strict"}, {"strip"}, {"subscription"}, {"substring", kColumnName},
    {"support"}, {"symmetric", kReserved}, {"sysid"}, {"system"},
    {"table", kReserved}, {"tables"}, {"tablesample", kTypeOrFunctionName}, {"tablespace"},
    {"temp"}, {"template"}, {"temporary"}, {"text"}, {"then", kReserved}, {"ties"},
    {"time", kColumnName}, {"timestamp", kColumnName}, {"to", kReserved, kNeedsAs},
    {"trailing", kReserved}, {"transaction"}, {"transform"}, {"treat", kColumnName}, {"trigger"},
    {"trim", kColumnName}, {"true", kReserved}, {"truncate"}, {"trusted"}, {"type"}, {"types"},
    {"uescape"}, {"unbounded"}, {"uncommitted"}, {"unencrypted"}, {"union", kReserved, kNeedsAs},
    {"unique", kReserved}, {"unknown"}, {"unlisten"}, {"unlogged"}, {"until"}, {"update"},
    {"user", kReserved}, {"using", kReserved},
    {"vacuum"}, {"valid"}, {"validate"}, {"validator"}, {"value"}, {"values", kColumnName},
    {"varchar", kColumnName}, {"variadic", kReserved}, {"varying", kUnreserved, kNeedsAs},
    {"verbose", kTypeOrFunctionName}, {"version"}, {"view"}, {"views"}, {"volatile"},
    {"when", kReserved}, {"where", kReserved, kNeedsAs}, {"whitespace"},
    {"window", kReserved, kNeedsAs}, {"with", kReserved, kNeedsAs},
    {"within", kUnreserved, kNeedsAs}, {"without", kUnreserved, kNeedsAs}, {"work"}, {"wrapper"},
    {"write"},
    {"xml"}, {"xmlattributes", kColumnName}, {"xmlconcat", kColumnName},
    {"xmlelement", kColumnName}, {"xmlexists", kColumnName}, {"xmlforest", kColumnName},
    {"xmlnamespaces", kColumnName}, {"xmlparse", kColumnName}, {"xmlpi", kColumnName},
    {"xmlroot", kColumnName}, {"xmlserialize", kColumnName}, {"xmltable", kColumnName},
    {"year", kUnreserved, kNeedsAs}, {"yes"},
    {"zone"},
};
// clang-format on

}  // namespace keyword_table

// In lower case and in alphabetical order.
constexpr std::span<const Keyword> grammar_keywords() { return keyword_table::kKeywords; }

// The word's place in grammar_keywords(), whatever its case.
std::optional<std::size_t> find_keyword(std::string_view word);

}  // namespace sw
