#include "system_views/view_text.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "system_views/catalog_names.h"
#include "types/quoting.h"

namespace sw {
namespace {

constexpr std::string_view kSqlBlanks = " \t\n\r\f";

bool is_identifier_byte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return absl::ascii_isalnum(byte) || c == '_' || c == '$' || !absl::ascii_isascii(byte);
}

std::size_t end_of_identifier(std::string_view text, std::size_t at) {
  while (at < text.size() && is_identifier_byte(text[at])) ++at;
  // A doubled quote reads as one quoted part after another.
  while (at < text.size() && text[at] == '"') at = text.find('"', at + 1) + 1;
  return at;
}

std::size_t end_of_dotted_name(std::string_view text, std::size_t start) {
  const std::size_t end = end_of_identifier(text, start);
  const std::size_t next = text.find_first_not_of(kSqlBlanks, end);
  if (next == std::string_view::npos || text[next] != '.') return end;
  return end_of_dotted_name(text, text.find_first_not_of(kSqlBlanks, next + 1));
}

// Where `keyword` starts if it is the last word before `at`, and otherwise `at`.
std::size_t start_with_keyword(std::string_view text, std::size_t at, std::string_view keyword) {
  const std::size_t end = text.substr(0, at).find_last_not_of(kSqlBlanks) + 1;
  std::size_t start = end;
  while (start > 0 && is_identifier_byte(text[start - 1])) --start;
  return absl::AsciiStrToLower(std::string(text.substr(start, end - start))) == keyword ? start
                                                                                        : at;
}

class ViewRespeller {
 public:
  ViewRespeller(const ViewEntry& view, const CatalogSnapshot& catalog, CatalogSession& session)
      : view_(view),
        catalog_(catalog),
        session_(session),
        lowered_query_(absl::AsciiStrToLower(view.query)) {}

  std::string text() {
    for (const ViewSource& source : view_.sources) respell(source);
    for (const ViewTypeName& name : view_.type_names) respell(name);
    std::string query = view_.query;
    for (const auto& [start, edit] : edits_) query.replace(start, edit.end - start, edit.text);
    // What follows must not become part of a comment.
    if (query.find("--", query.rfind('\n') + 1) != std::string::npos) query += '\n';
    return with_column_names(query);
  }

 private:
  struct Edit {
    std::size_t end;
    std::string text;
  };

  template <typename Written, typename Entry>
  bool still_finds(const Written& written, const Entry& entry) const {
    if (written.name != entry.name) return false;
    return written.schema.empty() ? session_.is_visible(entry)
                                  : written.schema == catalog_.schema_name_of(entry);
  }

  void respell(const ViewTypeName& name) {
    const EnumPtr type = catalog_.find<EnumEntry>(name.type);
    if (type == nullptr || still_finds(name, *type)) return;
    const bool is_array = name.name == "_" + type->name;
    for (const int offset : name.offsets) {
      const auto start = static_cast<std::size_t>(offset);
      edits_[start] = {end_of_dotted_name(view_.query, start),
                       qualified_name_of(catalog_, *type) + (is_array ? "[]" : "")};
    }
  }

  void respell(const ViewSource& source) {
    const RelationPtr relation = catalog_.find<Relation>(source.relation);
    if (relation == nullptr) return;
    const bool is_reshaped = have_columns_changed_meaning(source, *relation);
    if (!is_reshaped && still_finds(source, *relation)) return;

    const std::string text =
        is_reshaped ? with_old_columns(source, *relation) : qualified_name_of(catalog_, *relation);
    const bool hides_name = is_reshaped || source.name != relation->name;
    for (const int offset : source.offsets) {
      const bool needs_alias =
          hides_name && std::ranges::count(source.aliased_offsets, offset) == 0;
      const auto name_start = static_cast<std::size_t>(offset);
      const std::size_t only_start = start_with_keyword(view_.query, name_start, "only");
      const std::size_t start = start_with_keyword(view_.query, only_start, "table");
      edits_[start] = {end_of_dotted_name(view_.query, name_start),
                       (start == only_start ? "" : "SELECT * FROM ") + text +
                           (needs_alias ? " " + quote_identifier(source.name) : "")};
    }
  }

  // It errs on the side of yes.
  bool have_columns_changed_meaning(const ViewSource& source, const Relation& relation) const {
    const std::vector<std::string>& old_names = source.column_names;
    const auto old_count = std::ssize(old_names) - std::ranges::count(old_names, "");
    const bool may_take_all = std::ssize(source.used_columns) >= old_count || mentions("natural");
    return std::ranges::any_of(relation.live_columns(), [&](ColumnNo number) {
      const std::string& name = relation.columns[number].name;
      if (number < old_names.size() && old_names[number] == name) return false;
      return may_take_all || mentions(name) || std::ranges::count(source.used_columns, number) > 0;
    });
  }

  bool mentions(const std::string& name) const {
    return absl::StrContains(lowered_query_, absl::AsciiStrToLower(name));
  }

  std::string with_old_columns(const ViewSource& source, const Relation& relation) const {
    std::vector<std::string> columns;
    for (std::size_t number = 0; number < source.column_names.size(); ++number) {
      if (source.column_names[number].empty()) continue;
      const Column& column = relation.columns[number];
      const std::string then = quote_identifier(source.column_names[number]);
      const std::string now = column.is_dropped ? "NULL" : quote_identifier(column.name);
      columns.push_back(now == then ? now : fmt::format("{} AS {}", now, then));
    }
    return fmt::format("(SELECT {} FROM {})", fmt::join(columns, ", "),
                       qualified_name_of(catalog_, relation));
  }

  // A dump gives CREATE VIEW no list of columns, so the query has to name them.
  std::string with_column_names(const std::string& query) const {
    if (std::ranges::equal(view_.columns, view_.result_names, {}, &Column::name)) return query;
    std::vector<std::string> names;
    names.reserve(view_.columns.size());
    for (const Column& column : view_.columns) names.push_back(quote_identifier(column.name));
    return fmt::format("SELECT * FROM ({}) {} ({})", query, quote_identifier(view_.name),
                       fmt::join(names, ", "));
  }

  const ViewEntry& view_;
  const CatalogSnapshot& catalog_;
  CatalogSession& session_;
  const std::string lowered_query_;
  // By where they start. The last first, so that an edit does not move those still to come.
  std::map<std::size_t, Edit, std::greater<>> edits_;
};

}  // namespace

std::string present_text_of(const ViewEntry& view, const CatalogSnapshot& catalog,
                            CatalogSession& session) {
  return ViewRespeller(view, catalog, session).text();
}

}  // namespace sw
