// Reads libpg_query's JSON into RawTrees, and restores what the JSON loses.
#include <charconv>
#include <new>

#include <simdjson.h>

#include "base/stack_depth.h"
#include "parser/complexity.h"
#include "parser/grammar.h"
#include "parser/lexer.h"
#include "parser/parser.h"
#include "parser/raw_tree.h"

namespace sw {
namespace {

using JsonElement = simdjson::dom::element;

// The JSON writes a negative integer as it writes zero, so its value is read from the text.
// `text` starts at the constant, or at the option that holds it.
std::int64_t read_negative_integer(std::string_view text) {
  Lexer lexer(text);
  bool saw_minus = false;
  Token token = lexer.next();
  for (; token.kind != Token::Kind::kNumber; token = lexer.next()) {
    if (token.kind == Token::Kind::kEnd || token.is(',') || token.is(';')) return 0;
    saw_minus |= token.is('-');
  }
  std::int64_t magnitude = 0;
  std::from_chars(token.text.data(), token.text.data() + token.text.size(), magnitude);
  return saw_minus ? -magnitude : 0;
}

// What follows the first SET STATISTICS.
std::string_view after_set_statistics(std::string_view text) {
  Lexer lexer(text);
  Token previous;
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    if (previous.is_word("set") && token.is_word("statistics")) {
      return {token.text.end(), text.end()};
    }
    previous = token;
  }
  return {};
}

int integer_field(JsonElement object, std::string_view key) {
  std::int64_t value = 0;
  return object[key].get(value) == simdjson::SUCCESS ? static_cast<int>(value) : 0;
}

bool is_scalar_type(std::string_view type) {
  return type == "String" || type == "Integer" || type == "Float" || type == "Boolean";
}

// The result lives in `json_parser`.
JsonElement read_json(const std::string& json, simdjson::dom::parser& json_parser) {
  constexpr std::size_t kJsonLevelsPerNode = 4;
  JsonElement document;
  simdjson::error_code error =
      json_parser.allocate(json.size(), kJsonLevelsPerNode * kMaxSyntaxDepth + 16);
  if (error == simdjson::SUCCESS) error = json_parser.parse(json).get(document);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR) throw nested_too_deeply();
  if (error == simdjson::UTF8_ERROR) {
    throw SqlError(SqlState::kCharacterNotInRepertoire,
                   "invalid byte sequence for encoding \"UTF8\"");
  }
  if (error != simdjson::SUCCESS) {
    throw SqlError(SqlState::kInternalError,
                   fmt::format("could not read parse tree: {}", simdjson::error_message(error)));
  }
  return document;
}

}  // namespace

// Works breadth first, so that siblings are adjacent and deep input needs no stack.
class RawTreeBuilder {
 public:
  explicit RawTreeBuilder(std::string_view text) : text_(text) {}

  const RawTree& build(JsonElement statement) {
    tree_.nodes_.clear();
    sources_.clear();
    tree_.offset_ = integer_field(statement, "stmt_location");
    tree_.length_ = integer_field(statement, "stmt_len");
    if (tree_.length_ == 0) tree_.length_ = static_cast<int>(text_.size()) - tree_.offset_;

    after_last_statistics_ = text_.substr(tree_.offset_);
    add({}, statement["stmt"].value(), 0);
    for (std::size_t i = 0; i < sources_.size(); ++i) add_children(i);
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      tree_.nodes_[i].children_ =
          std::span(tree_.nodes_).subspan(sources_[i].first_child, sources_[i].child_count);
      restore_negative_integer(i);
    }
    return tree_;
  }

 private:
  struct Source {
    JsonElement json;
    int depth = 0;
    std::size_t first_child = 0;
    std::size_t child_count = 0;
  };

  void add(std::string_view key, JsonElement json, int depth) {
    RawNode& node = tree_.nodes_.emplace_back();
    node.key_ = key;
    node.present_ = true;
    if (json.is_object()) json = unwrap(json, node);
    if (json.is_object() && ++depth > nesting_limit_of_thread(kMaxSyntaxDepth))
      throw nested_too_deeply();

    if (json.is_string()) {
      node.text_ = json.get_string().value();
    } else if (json.is_bool()) {
      node.number_ = json.get_bool().value() ? 1 : 0;
    } else if (json.is_int64()) {
      node.number_ = json.get_int64().value();
    }
    sources_.push_back({.json = json, .depth = depth});
  }

  // A node comes as {"Type": {fields}}, and a null pointer in a list as {}.
  static JsonElement unwrap(JsonElement json, RawNode& node) {
    const simdjson::dom::object object = json.get_object().value();
    if (object.size() == 0) node.present_ = !node.key_.empty();
    if (object.size() != 1) return json;
    const auto [key, body] = *object.begin();
    // A constant's value repeats its key: "ival": {"ival": 1}.
    if (key == node.key_ && key.ends_with("val")) return body;
    if (key.front() < 'A' || key.front() > 'Z') return json;

    node.type_ = key;
    const simdjson::dom::object fields = body.get_object().value();
    const bool wraps_one_field = key == "List" || is_scalar_type(key);
    return wraps_one_field && fields.size() == 1 ? fields.begin().value() : body;
  }

  void add_children(std::size_t index) {
    const Source parent = sources_[index];
    const std::size_t first = sources_.size();
    if (parent.json.is_array()) {
      const simdjson::dom::array items = parent.json.get_array().value();
      for (const JsonElement item : items) add({}, item, parent.depth);
    } else if (parent.json.is_object()) {
      const simdjson::dom::object fields = parent.json.get_object().value();
      for (const auto [key, value] : fields) add(key, value, parent.depth);
    }
    sources_[index].first_child = first;
    sources_[index].child_count = sources_.size() - first;
  }

  void restore_negative_integer(std::size_t index) {
    const std::string_view text = text_of_integer_in(tree_.nodes_[index]);
    if (text.empty()) return;
    const Source& source = sources_[index];
    for (std::size_t i = source.first_child; i < source.first_child + source.child_count; ++i) {
      RawNode& child = tree_.nodes_[i];
      const bool is_integer = child.key_ == "ival" || child.type_ == "Integer";
      if (is_integer && child.number_ == 0) child.number_ = read_negative_integer(text);
    }
  }

  // Empty unless the node is of a kind that may hold a negative integer.
  std::string_view text_of_integer_in(const RawNode& node) {
    if (node.type_ == "AlterTableCmd" && node["subtype"].text() == "AT_SetStatistics") {
      // These have no location, but they come in the order in which they were written.
      return after_last_statistics_ = after_set_statistics(after_last_statistics_);
    }
    const bool may_hold_one = node.type_ == "A_Const" || node.type_ == "DefElem";
    return may_hold_one && node.offset() >= 0 ? text_.substr(node.offset()) : "";
  }

  std::string_view text_;
  std::string_view after_last_statistics_;
  RawTree tree_;
  // Parallel to the tree's nodes.
  std::vector<Source> sources_;
};

void for_each_raw_tree(std::string_view text, FunctionRef<void(const RawTree&)> visit) {
  simdjson::dom::parser json_parser;
  const JsonElement document = read_json(run_grammar(text), json_parser);
  RawTreeBuilder builder(text);
  const simdjson::dom::array statements = document["stmts"].get_array().value();
  for (const JsonElement statement : statements) visit(builder.build(statement));
}

}  // namespace sw
