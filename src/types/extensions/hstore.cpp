#include "types/extensions/hstore.h"

#include <algorithm>
#include <deque>

#include "types/conversion.h"
#include "types/extensions/extension.h"
#include "types/json/json.h"
#include "types/scalar/string.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr char kHstoreNullMark = '\xFE';
constexpr char kHstoreTextMark = '\xFF';

std::pair<std::size_t, Bytes> hstore_rank(const HstorePair& pair) {
  return {pair.key.size(), pair.key};
}

HstorePair take_hstore_pair(Bytes& stored) {
  HstorePair pair{
      take_while(stored, [](char c) { return c != kHstoreNullMark && c != kHstoreTextMark; })};
  if (take_char(stored, kHstoreNullMark)) return pair;
  const std::size_t end = stored.find(kHstoreTextMark, 1);
  if (end == Bytes::npos) throw corrupted("an hstore is cut short");
  pair.value = Value::from_bytes(stored.substr(1, end - 1));
  stored.remove_prefix(end + 1);
  return pair;
}

// Reads `key => value, ...`, where either may be in double quotes and a backslash escapes.
class HstoreReader {
 public:
  explicit HstoreReader(std::string_view text) : whole_(text), rest_(text) {}

  Value read(Arena& arena) {
    std::vector<HstorePair> pairs;
    for (skip_spaces(rest_); !rest_.empty(); skip_spaces(rest_)) {
      if (rest_.front() == '=') throw failure();
      const Bytes key = word('=');
      skip_spaces(rest_);
      if (!take_char(rest_, '=') || !take_char(rest_, '>')) throw failure();
      skip_spaces(rest_);
      const bool is_quoted = rest_.starts_with('"');
      const Bytes text = word(',');
      const bool is_null = !is_quoted && equals_ignoring_case(text, "null");
      pairs.push_back({key, is_null ? Value() : Value::from_bytes(text)});
      skip_spaces(rest_);
      if (!rest_.empty() && !take_char(rest_, ',')) throw failure();
    }
    return make_hstore(std::move(pairs), arena);
  }

 private:
  // Without quotes it runs up to white space or `end`, which may however be its first character.
  Bytes word(char end) {
    std::string& text = words_.emplace_back();
    const bool is_quoted = take_char(rest_, '"');
    const auto is_over = [&] {
      if (is_quoted) return take_char(rest_, '"');
      return !text.empty() && (rest_.empty() || rest_.front() == end || is_space(rest_.front()));
    };
    while (!is_over()) {
      take_char(rest_, '\\');
      if (rest_.empty()) throw failure();
      text.push_back(rest_.front());
      rest_.remove_prefix(1);
    }
    return text;
  }

  SqlError failure() const {
    if (rest_.empty()) {
      return {SqlState::kSyntaxError, "syntax error in hstore: unexpected end of string"};
    }
    return {SqlState::kSyntaxError,
            fmt::format("syntax error in hstore, near \"{}\" at position {}", utf8_prefix(rest_, 1),
                        whole_.size() - rest_.size())};
  }

  const std::string_view whole_;
  std::string_view rest_;
  std::deque<std::string> words_;
};

class HstoreType final : public TextType {
 public:
  HstoreType() : TextType({.oid = type_oid::kHstore, .name = "hstore"}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    return HstoreReader(text).read(arena);
  }

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    for (Bytes rest = value.as_bytes(); !rest.empty();) {
      const HstorePair pair = take_hstore_pair(rest);
      append_quoted(Value::from_bytes(pair.key), out);
      out += "=>";
      append_quoted(pair.value, out);
      if (!rest.empty()) out += ", ";
    }
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const auto take_text = [&] {
      const auto size = in.read<std::int32_t>();
      if (size < 0) return Value();
      const Bytes text = in.bytes(size);
      check_utf8(text);
      return Value::from_bytes(text);
    };
    std::vector<HstorePair> pairs;
    for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
      const Value key = take_text();
      if (key.is_null()) {
        throw SqlError(SqlState::kNullValueNotAllowed, "null value not allowed for hstore key");
      }
      pairs.push_back({key.as_bytes(), take_text()});
    }
    in.finish();
    return make_hstore(std::move(pairs), arena);
  }

  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const HstoreView hstore(value);
    append_big_endian(static_cast<std::int32_t>(hstore.pairs().size()), out);
    for (const HstorePair& pair : hstore.pairs()) {
      for (const Value text : {Value::from_bytes(pair.key), pair.value}) {
        append_big_endian(text.is_null() ? -1 : static_cast<std::int32_t>(text.as_bytes().size()),
                          out);
        out += text.as_bytes();
      }
    }
  }

  Oid key_family() const override { return oid(); }

 private:
  static void append_quoted(Value text, std::string& out) {
    if (text.is_null()) {
      out += "NULL";
      return;
    }
    out += '"';
    for (const char c : text.as_bytes()) {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
    out += '"';
  }
};

bool is_json_numeral(Bytes text) {
  return !text.empty() && (text.front() == '-' || is_digit(text.front())) &&
         is_digit(text.back()) && classify_json(text, false) == JsonKind::kNumber;
}

}  // namespace

HstoreView::HstoreView(Value hstore) {
  for (Bytes rest = hstore.as_bytes(); !rest.empty();) pairs_.push_back(take_hstore_pair(rest));
}

std::optional<Value> HstoreView::find(Bytes key) const {
  const auto found = std::ranges::lower_bound(pairs_, hstore_rank({key}), {}, hstore_rank);
  if (found == pairs_.end() || found->key != key) return std::nullopt;
  return found->value;
}

bool HstoreView::has(const HstorePair& pair) const {
  const std::optional<Value> value = find(pair.key);
  return value && value->is_null() == pair.value.is_null() &&
         value->as_bytes() == pair.value.as_bytes();
}

std::optional<Value> find_in_hstore(Value hstore, Bytes key) {
  for (Bytes rest = hstore.as_bytes(); !rest.empty();) {
    const HstorePair pair = take_hstore_pair(rest);
    if (pair.key == key) return pair.value;
    if (pair.key.size() > key.size()) break;
  }
  return std::nullopt;
}

Value make_hstore(std::vector<HstorePair> pairs, Arena& arena) {
  std::ranges::stable_sort(pairs, {}, hstore_rank);
  pairs.erase(std::ranges::unique(pairs, {}, &HstorePair::key).begin(), pairs.end());
  std::string stored;
  for (const auto& [key, value] : pairs) {
    stored += key;
    stored += value.is_null() ? kHstoreNullMark : kHstoreTextMark;
    if (!value.is_null()) stored.append(value.as_bytes()).push_back(kHstoreTextMark);
    check_value_size(stored.size());
  }
  return Value::from_bytes(arena.copy(stored));
}

void append_hstore_as_json(Value hstore, bool infers_types, std::string& out) {
  out += '{';
  for (Bytes rest = hstore.as_bytes(); !rest.empty();) {
    const auto [key, value] = take_hstore_pair(rest);
    const Bytes text = value.as_bytes();
    append_json_string(key, out);
    out += ": ";
    if (value.is_null()) {
      out += "null";
    } else if (infers_types && (text == "t" || text == "f")) {
      out += text == "t" ? "true" : "false";
    } else if (infers_types && is_json_numeral(text)) {
      out += text;
    } else {
      append_json_string(text, out);
    }
    if (!rest.empty()) out += ", ";
    check_value_size(out.size());
  }
  out += '}';
}

void add_hstore_type(TypeList& types) {
  types.add(std::make_unique<HstoreType>(), type_oid::kHstore + 1);
}

}  // namespace sw
