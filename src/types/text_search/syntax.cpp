#include "types/text_search/syntax.h"

#include <algorithm>
#include <optional>

#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

constexpr std::string_view kOperatorStarts = "!&|()<";

bool starts_with_any(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

// Saturates well above any place or distance.
std::int64_t take_small_number(std::string_view& text) {
  std::int64_t number = 0;
  for (const char digit : take_while(text, is_digit)) {
    number = std::min<std::int64_t>(number * 10 + (digit - '0'), INT32_MAX);
  }
  return number;
}

void append_quoted_lexeme(Bytes lexeme, std::string& out) {
  out.push_back('\'');
  for (const char byte : lexeme) {
    if (byte == '\'' || byte == '\\') out.push_back(byte);
    out.push_back(byte);
  }
  out.push_back('\'');
}

// What the readers of vectors and queries share.
class LexemeScanner {
 protected:
  LexemeScanner(std::string_view type, std::string_view text, Arena& arena)
      : rest(text), arena(arena), type_(type), text_(text) {}

  SqlError mistake(std::string_view what = "syntax error") const {
    return {SqlState::kSyntaxError, fmt::format("{} in {}: \"{}\"", what, type_, text_)};
  }

  // Returns whether anything follows.
  bool skip_blanks() {
    while (const std::size_t size = blank_size(rest)) rest.remove_prefix(size);
    return !rest.empty();
  }

  // Unless it is quoted, it ends at a blank, at one of `delimiters` or, past its start, at a colon.
  Bytes take_lexeme(std::string_view delimiters) {
    std::string lexeme;
    if (take_char(rest, '\'')) {
      while (!take_char(rest, '\'') || rest.starts_with('\'')) lexeme.push_back(take_escaped());
    } else {
      while (!rest.empty() && blank_size(rest) == 0 && !starts_with_any(rest, delimiters) &&
             (lexeme.empty() || rest.front() != ':')) {
        lexeme.push_back(take_escaped());
      }
    }
    if (lexeme.empty()) throw mistake();
    return arena.copy(lexeme);
  }

  std::string_view rest;
  Arena& arena;

 private:
  char take_escaped() {
    const bool is_escaped = take_char(rest, '\\');
    if (rest.empty()) throw is_escaped ? mistake("there is no escaped character") : mistake();
    const char byte = rest.front();
    rest.remove_prefix(1);
    return byte;
  }

  std::string_view type_;
  std::string_view text_;
};

class VectorTextReader : LexemeScanner {
 public:
  VectorTextReader(std::string_view text, Arena& into) : LexemeScanner("tsvector", text, into) {}

  Value read() {
    std::vector<Occurrence> occurrences;
    while (skip_blanks()) {
      const Bytes lexeme = take_lexeme("");
      if (!take_char(rest, ':')) {
        occurrences.push_back({lexeme, {}});
        continue;
      }
      do {
        occurrences.push_back({lexeme, take_position()});
      } while (take_char(rest, ','));
      if (!rest.empty() && blank_size(rest) == 0) throw mistake();
    }
    return make_vector(std::move(occurrences), arena);
  }

 private:
  Position take_position() {
    if (rest.empty() || !is_digit(rest.front())) throw mistake();
    const std::int64_t place = take_small_number(rest);
    if (place == 0) throw mistake("wrong position info");
    int weight = 0;
    for (; starts_with_any(rest, "ABCDabcd*"); take_while(rest, is_digit)) {
      if (weight != 0) throw mistake();
      weight = weight_named(rest.front() == '*' ? 'A' : rest.front());
      rest.remove_prefix(1);
    }
    return Position::at(place, weight);
  }
};

int precedence_of(QueryNode::Kind kind) {
  using enum QueryNode::Kind;
  return kind == kOr ? 1 : kind == kAnd ? 2 : kind == kPhrase ? 3 : 4;
}

// Climbs the precedences. The two syntaxes differ in how they spell operands and operators.
class QueryTextReader : protected LexemeScanner {
 public:
  QueryTextReader(std::string_view text, OperandExpander expander, Arena& into)
      : LexemeScanner("tsquery", text, into), expand(expander) {}
  virtual ~QueryTextReader() = default;

  QueryTree read() {
    if (!skip_blanks()) return nullptr;
    const QueryPart whole = expression(0);
    if (skip_blanks()) throw mistake();
    return whole.tree;
  }

 protected:
  struct Operator {
    QueryNode::Kind kind;
    int distance = 0;
  };

  virtual QueryPart take_operand() = 0;
  virtual std::optional<Operator> take_operator() = 0;

  QueryPart expression(int outer_precedence) {
    check_stack_depth();
    QueryPart left = take_operand();
    while (skip_blanks()) {
      const std::string_view before = rest;
      const std::optional<Operator> found = take_operator();
      if (!found) break;
      if (precedence_of(found->kind) <= outer_precedence) {
        rest = before;
        break;
      }
      const QueryPart right = expression(precedence_of(found->kind));
      left = join_parts(found->kind, found->distance, left, right, arena);
    }
    return left;
  }

  QueryPart take_negated_operand() {
    QueryPart part = expression(precedence_of(QueryNode::Kind::kNot));
    if (part.tree != nullptr) {
      part.tree = make_node({.kind = QueryNode::Kind::kNot, .right = part.tree}, arena);
    }
    return part;
  }

  OperandExpander expand;
};

class StandardQueryReader final : public QueryTextReader {
 public:
  using QueryTextReader::QueryTextReader;

 private:
  QueryPart take_operand() override {
    if (!skip_blanks()) throw mistake("no operand");
    if (take_char(rest, '!')) return take_negated_operand();
    if (take_char(rest, '(')) {
      const QueryPart inner = expression(0);
      if (!take_char(rest, ')')) throw mistake();
      return inner;
    }
    if (rest.starts_with(':')) throw mistake();
    QueryNode operand{.lexeme = take_lexeme(kOperatorStarts)};
    if (take_char(rest, ':')) take_modifiers(operand);
    return expand(operand);
  }

  void take_modifiers(QueryNode& operand) {
    for (; starts_with_any(rest, "ABCDabcd*"); rest.remove_prefix(1)) {
      if (rest.front() == '*') {
        operand.is_prefix = true;
      } else {
        operand.weights |= static_cast<std::uint8_t>(1 << weight_named(rest.front()));
      }
    }
  }

  std::optional<Operator> take_operator() override {
    if (take_char(rest, '&')) return Operator{QueryNode::Kind::kAnd};
    if (take_char(rest, '|')) return Operator{QueryNode::Kind::kOr};
    if (!take_char(rest, '<')) return std::nullopt;
    if (!starts_with_any(rest, "-0123456789")) throw mistake();
    const std::int64_t distance = take_char(rest, '-') ? 1 : take_small_number(rest);
    check_phrase_distance(distance);
    if (!take_char(rest, '>')) throw mistake();
    return Operator{QueryNode::Kind::kPhrase, static_cast<int>(distance)};
  }
};

class WebQueryReader final : public QueryTextReader {
 public:
  using QueryTextReader::QueryTextReader;

 private:
  QueryPart take_operand() override {
    if (!skip_ignored()) return {};
    if (take_char(rest, '-')) return take_negated_operand();
    const bool is_quoted = take_char(rest, '"');
    std::size_t size = is_quoted ? std::min(rest.find('"'), rest.size()) : 1;
    while (!is_quoted && !ends_word(rest.substr(size))) ++size;
    const Bytes words = rest.substr(0, size);
    rest.remove_prefix(size);
    if (is_quoted) take_char(rest, '"');
    return expand({.lexeme = words});
  }

  std::optional<Operator> take_operator() override {
    if (!skip_ignored()) return std::nullopt;
    if (!is_at_or()) return Operator{QueryNode::Kind::kAnd};
    rest.remove_prefix(2);
    return Operator{QueryNode::Kind::kOr};
  }

  bool skip_ignored() {
    while (skip_blanks() && starts_with_any(rest, kOperatorStarts)) rest.remove_prefix(1);
    return !rest.empty();
  }

  static bool ends_word(std::string_view text) {
    return text.empty() || starts_with_any(text, kOperatorStarts) || starts_with_any(text, "\":") ||
           (!is_utf8_continuation(text.front()) && blank_size(text) > 0);
  }

  // It is an ordinary word if it is the last, or part of a longer one.
  bool is_at_or() const {
    if (rest.size() < 3 || !equals_ignoring_case(rest.substr(0, 2), "or")) return false;
    std::string_view after = rest.substr(2);
    const char32_t next = take_code_point(after);
    if (next == '-' || next == '_' || is_alphanumeric(next)) return false;
    while (const std::size_t size = blank_size(after)) after.remove_prefix(size);
    return !after.empty();
  }
};

void append_operand_text(const QueryNode& operand, std::string& out) {
  append_quoted_lexeme(operand.lexeme, out);
  if (operand.weights != 0 || operand.is_prefix) out.push_back(':');
  if (operand.is_prefix) out.push_back('*');
  for (int weight = 3; weight >= 0 && operand.weights != 0; --weight) {
    if (operand.accepts_weight(weight)) out.push_back(weight_letter(weight));
  }
}

void append_subquery_text(const QueryNode& node, int least_precedence, std::string& out) {
  using enum QueryNode::Kind;
  check_stack_depth();
  if (node.is_lexeme()) return append_operand_text(node, out);
  const int precedence = precedence_of(node.kind);
  if (precedence < least_precedence) out += "( ";
  if (node.kind == kNot) {
    out.push_back('!');
  } else {
    append_subquery_text(*node.left, precedence, out);
    if (node.kind == kPhrase) {
      out += node.distance == 1 ? " <-> " : fmt::format(" <{}> ", node.distance);
    } else {
      out += node.kind == kAnd ? " & " : " | ";
    }
  }
  // Of the binary operators, only a phrase is not associative.
  append_subquery_text(*node.right, node.kind == kPhrase ? precedence + 1 : precedence, out);
  if (precedence < least_precedence) out += " )";
}

}  // namespace

Value parse_vector(std::string_view text, Arena& arena) {
  return VectorTextReader(text, arena).read();
}

void append_vector_text(const VectorView& vector, std::string& out) {
  for (std::size_t i = 0; i < vector.size(); ++i) {
    if (i > 0) out.push_back(' ');
    const VectorEntry entry = vector[i];
    append_quoted_lexeme(entry.lexeme, out);
    char separator = ':';
    for (const Position position : entry.positions()) {
      out.push_back(separator);
      separator = ',';
      append_integer(position.place(), out);
      if (position.weight() != 0) out.push_back(weight_letter(position.weight()));
    }
  }
}

QueryPart join_parts(QueryNode::Kind kind, int distance, QueryPart left, QueryPart right,
                     Arena& arena) {
  if (kind != QueryNode::Kind::kPhrase) {
    if (left.tree == nullptr && right.tree == nullptr) {
      return left.gap_before == right.gap_before ? left : QueryPart();
    }
    if (left.tree == nullptr || right.tree == nullptr) return left.tree == nullptr ? right : left;
    return {join_queries(kind, left.tree, right.tree, arena)};
  }
  const int gap = std::min(left.gap_after + distance + right.gap_before, kMaxPhraseDistance);
  return {.tree = join_queries(kind, left.tree, right.tree, arena, gap),
          .gap_before = left.tree == nullptr ? gap : left.gap_before,
          .gap_after = right.tree == nullptr ? gap : right.gap_after};
}

QueryTree parse_query(std::string_view text, OperandExpander expand, Arena& arena) {
  return StandardQueryReader(text, expand, arena).read();
}

QueryTree parse_web_query(std::string_view text, OperandExpander expand, Arena& arena) {
  return WebQueryReader(text, expand, arena).read();
}

void append_query_text(QueryTree tree, std::string& out) {
  if (tree != nullptr) append_subquery_text(*tree, 0, out);
}

// Unicode's spaces and separators, but for those that forbid a line break.
std::size_t blank_size(std::string_view text) {
  if (text.empty() || is_utf8_continuation(text.front())) return 0;
  if (is_space(text.front())) return 1;
  if (utf8_char_size(text.front()) != 3) return 0;
  const char32_t code = take_code_point(text);
  const bool is_blank = (code >= 0x2000 && code <= 0x200A && code != 0x2007) || code == 0x1680 ||
                        code == 0x2028 || code == 0x2029 || code == 0x205F || code == 0x3000;
  return is_blank ? 3 : 0;
}

}  // namespace sw::fts
