#include "statement/sql_text.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <set>
#include <span>

namespace sw::test {
namespace {

using Tokens = std::span<const SqlPart>;

constexpr std::string_view kOperatorCharacters = "+-*/<>=~!@#%^&|?";

bool is_word_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80;
}

bool is_type_name(std::string_view word) {
  static const std::set<std::string_view> kNames = {
      "int",  "integer", "smallint", "bigint",    "serial",      "numeric",  "real", "float8",
      "text", "varchar", "char",     "bool",      "boolean",     "bytea",    "uuid", "inet",
      "json", "jsonb",   "date",     "timestamp", "timestamptz", "interval", "time", "int4range"};
  return kNames.contains(word);
}

bool precedes_table(std::string_view word) {
  return word == "TABLE" || word == "VIEW" || word == "FROM" || word == "JOIN" || word == "INTO" ||
         word == "UPDATE" || word == "REFERENCES";
}

bool starts_clause(std::string_view word) {
  static const std::set<std::string_view> kWords = {
      "SELECT", "FROM",  "WHERE",   "GROUP",     "HAVING",     "WINDOW", "ORDER",     "LIMIT",
      "OFFSET", "FETCH", "FOR",     "UNION",     "INTERSECT",  "EXCEPT", "RETURNING", "ON",
      "JOIN",   "USING", "SET",     "VALUES",    "WHEN",       "FILTER", "OVER",      "PARTITION",
      "ROWS",   "RANGE", "DEFAULT", "GENERATED", "REFERENCES", "CHECK",  "UNIQUE",    "PRIMARY",
      "ADD",    "DROP",  "ALTER",   "INCLUDE",   "WITH"};
  return kWords.contains(word);
}

// A doubled quote is part of the text. An unclosed one runs to the end.
std::size_t quoted_size(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] == text[0]) {
    end = std::min(text.find(text[0], end + 1), text.size() - 1) + 1;
  }
  return end;
}

SqlPart first_token(std::string_view text, std::string_view previous) {
  const auto first = static_cast<unsigned char>(text[0]);
  const auto run_of = [&](auto belongs) {
    return text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
  };
  if (first == '\'') return {PartKind::kString, text.substr(0, quoted_size(text))};
  if (first == '"') return {PartKind::kName, text.substr(0, quoted_size(text))};
  if (std::isdigit(first) != 0) {
    return {PartKind::kNumber, run_of([](char c) { return is_word_character(c) || c == '.'; })};
  }
  if (is_word_character(first)) {
    const std::string_view word = run_of(is_word_character);
    if (std::isupper(first) != 0) return {PartKind::kKeyword, word};
    if (previous == "::" || is_type_name(word)) return {PartKind::kTypeName, word};
    if (text.substr(word.size()).starts_with('(')) return {PartKind::kFunctionName, word};
    return {precedes_table(previous) ? PartKind::kTableName : PartKind::kName, word};
  }
  const std::string_view symbols =
      run_of([](char c) { return kOperatorCharacters.find(c) != std::string_view::npos; });
  if (!symbols.empty()) return {PartKind::kOperator, symbols};
  return {PartKind::kPunctuation, text.substr(0, text.starts_with("::") ? 2 : 1)};
}

std::vector<SqlPart> tokens_of(std::string_view text) {
  std::vector<SqlPart> tokens;
  while (!text.empty()) {
    std::size_t size = 1;
    if (text.starts_with("--")) {
      size = std::min(text.find('\n'), text.size());
    } else if (text[0] != ' ' && text[0] != '\n') {
      tokens.push_back(first_token(text, tokens.empty() ? "" : tokens.back().text));
      size = tokens.back().text.size();
    }
    text.remove_prefix(size);
  }
  return tokens;
}

std::string_view text_of(Tokens tokens) {
  return {tokens.front().text.begin(), tokens.back().text.end()};
}

int nesting_change(const SqlPart& token) {
  if (token.kind != PartKind::kPunctuation) return 0;
  const char c = token.text[0];
  return (c == '(' || c == '[') - (c == ')' || c == ']');
}

// These count tokens, from the first.

// One token, or a pair of brackets with all that it holds.
std::size_t item_size(Tokens tokens) {
  std::size_t size = 0;
  int depth = 0;
  do {
    depth += nesting_change(tokens[size++]);
  } while (depth > 0 && size < tokens.size());
  return size;
}

std::size_t operand_size(Tokens tokens) {
  std::size_t size = item_size(tokens);
  while (size + 1 < tokens.size()) {
    const SqlPart& next = tokens[size];
    const bool is_adjacent = next.text.begin() == tokens[size - 1].text.end();
    if (next.text == "::" || next.text == "." ||
        (size == 1 && tokens[0].kind == PartKind::kTypeName)) {
      size += tokens[size].kind == PartKind::kString ? 1 : 2;
    } else if (is_adjacent && nesting_change(next) > 0) {
      size += item_size(tokens.subspan(size));
    } else {
      break;
    }
  }
  return size;
}

std::size_t clause_size(Tokens tokens) {
  std::size_t size = 1;
  while (size < tokens.size() && nesting_change(tokens[size]) >= 0 &&
         !starts_clause(tokens[size].text)) {
    size += item_size(tokens.subspan(size));
  }
  return size;
}

// Names and parentheses after these words are not expressions.
bool precedes_declaration(const SqlPart& token) {
  static const std::set<std::string_view> kWords = {
      "TABLE", "INTO", "FROM", "JOIN", "UPDATE", "AS",  "VIEW", "INDEX", "SET", "VALUES",
      "OVER",  "WITH", "IN",   "KEY",  "COLUMN", "ADD", "DROP", "ALTER", "::",  "."};
  return kWords.contains(token.text) || token.kind == PartKind::kName ||
         token.kind == PartKind::kTableName || token.kind == PartKind::kFunctionName ||
         token.kind == PartKind::kTypeName;
}

// `tokens` has the one before it too.
bool starts_operand(Tokens tokens) {
  if (precedes_declaration(tokens[0])) return false;
  const SqlPart& token = tokens[1];
  const PartKind next = tokens.size() > 2 ? tokens[2].kind : PartKind::kPunctuation;
  switch (token.kind) {
    case PartKind::kName:
      return next != PartKind::kTypeName;
    case PartKind::kTypeName:
      return next == PartKind::kString;
    case PartKind::kKeyword:
      return token.text == "NULL" || token.text == "ARRAY" || token.text == "ROW";
    case PartKind::kPunctuation:
      return token.text == "(" && tokens[0].text.end() != token.text.begin();
    default:
      return token.kind != PartKind::kOperator && token.kind != PartKind::kTableName;
  }
}

}  // namespace

std::vector<SqlPart> parts_of(std::string_view statement) {
  const std::vector<SqlPart> tokens = tokens_of(statement);
  std::vector<SqlPart> parts = tokens;
  if (is_query(statement)) parts.push_back({PartKind::kQuery, statement});
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Tokens rest = Tokens(tokens).subspan(i);
    if (starts_operand(Tokens(tokens).subspan(i - 1))) {
      parts.push_back({PartKind::kOperand, text_of(rest.first(operand_size(rest)))});
    }
    if (starts_clause(rest[0].text)) {
      parts.push_back({PartKind::kClause, text_of(rest.first(clause_size(rest)))});
    }
    if (rest[0].text == "(" && rest.size() > 2 && is_query(rest[1].text) && item_size(rest) > 2) {
      parts.push_back({PartKind::kQuery, text_of(rest.subspan(1, item_size(rest) - 2))});
    }
  }
  return parts;
}

std::vector<std::string> split_script(std::string_view script) {
  const std::vector<SqlPart> tokens = tokens_of(script);
  std::vector<std::string> statements;
  for (auto first = tokens.begin(); first != tokens.end();) {
    const auto last = std::ranges::find(first, tokens.end(), ";", &SqlPart::text);
    if (last != first) statements.emplace_back(text_of({first, last}));
    first = last == tokens.end() ? last : last + 1;
  }
  return statements;
}

bool is_query(std::string_view statement) {
  return statement.starts_with("SELECT") || statement.starts_with("WITH") ||
         statement.starts_with("VALUES") || statement.starts_with("TABLE");
}

}  // namespace sw::test
