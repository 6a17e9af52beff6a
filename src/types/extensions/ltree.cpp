#include "types/extensions/ltree.h"

#include <algorithm>

#include "base/function_ref.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/extensions/extension.h"
#include "types/scalar/string.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr SqlState kLabelTooLong = sql_state("42622");
constexpr std::size_t kMaxLabelCharacters = 255;

Bytes take_label(std::string_view& text, std::string_view type_name) {
  std::size_t size = 0;
  for (Bytes rest = text; !rest.empty(); size = text.size() - rest.size()) {
    const char32_t code = take_code_point(rest);
    if (code != U'_' && !is_alphanumeric(code)) break;
  }
  const Bytes label = text.substr(0, size);
  if (label.empty()) throw ltree_syntax_error(type_name, text);
  if (size > kMaxLabelCharacters && utf8_length(label) > kMaxLabelCharacters) {
    throw SqlError(kLabelTooLong, "label string is too long")
        .detail(fmt::format("Label length is {}, must be at most {}.", utf8_length(label),
                            kMaxLabelCharacters));
  }
  text.remove_prefix(size);
  return label;
}

std::string checked_path(std::string_view text) {
  if (text.empty()) return "";
  std::string_view rest = text;
  std::size_t count = 0;
  do {
    take_label(rest, "ltree");
    check_label_count(++count);
  } while (take_char(rest, '.'));
  if (!rest.empty()) throw ltree_syntax_error("ltree", rest);
  return std::string(text);
}

// Whether `holds` is true of any of the words that underscores separate.
bool has_label_word(Bytes label, FunctionRef<bool(Bytes)> holds) {
  for (; !label.empty(); take_char(label, '_')) {
    const Bytes word = take_while(label, [](char c) { return c != '_'; });
    if (!word.empty() && holds(word)) return true;
  }
  return false;
}

// Its binary form is a version number and the text.
class LtreeFamilyType final : public TextType {
 public:
  using Normalizer = std::string (*)(std::string_view text);

  LtreeFamilyType(Oid oid, const char* name, Normalizer normalize)
      : TextType({.oid = oid, .name = name}), normalize_(normalize) {}

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    return TextType::parse_text(normalize_(text), context, arena);
  }
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    if (!take_char(bytes, kVersion)) throw invalid_binary();
    return TextType::parse_binary(bytes, context, arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    out.append(1, kVersion).append(value.as_bytes());
  }
  bool is_ordered() const override { return oid() == type_oid::kLtree; }
  Oid key_family() const override { return oid(); }

 private:
  static constexpr char kVersion = 1;

  Normalizer normalize_;
};

}  // namespace

SqlError ltree_syntax_error(std::string_view type_name, std::string_view rest) {
  return SqlError(SqlState::kSyntaxError, fmt::format("{} syntax error", type_name))
      .detail(rest.empty() ? "Unexpected end of input."
                           : fmt::format("Unexpected \"{}\".", utf8_prefix(rest, 1)));
}

std::vector<Bytes> labels_of(Bytes path) {
  std::vector<Bytes> labels;
  for (; !path.empty(); take_char(path, '.')) {
    labels.push_back(take_while(path, [](char c) { return c != '.'; }));
  }
  return labels;
}

void check_label_count(std::size_t count) {
  if (count <= kMaxLtreeLabels) return;
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("number of labels exceeds the maximum allowed ({})", kMaxLtreeLabels));
}

bool is_ancestor_path(Bytes ancestor, Bytes path) {
  return path.starts_with(ancestor) &&
         (ancestor.empty() || path.size() == ancestor.size() || path[ancestor.size()] == '.');
}

std::vector<Bytes> ltree_array_elements(Value array) {
  const ArrayView view(array);
  if (view.dimensions().size() > 1) {
    throw SqlError(SqlState::kArraySubscriptError, "array must be one-dimensional");
  }
  std::vector<Bytes> elements;
  for (const Value element : view) {
    if (element.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "array must not contain nulls");
    }
    elements.push_back(element.as_bytes());
  }
  return elements;
}

LabelPattern LabelPattern::take(std::string_view& text, std::string_view type_name) {
  LabelPattern pattern{take_label(text, type_name)};
  const Bytes marks = take_while(text, [](char c) { return c == '%' || c == '@' || c == '*'; });
  pattern.is_by_words = marks.find('%') != Bytes::npos;
  pattern.ignores_case = marks.find('@') != Bytes::npos;
  pattern.is_prefix = marks.find('*') != Bytes::npos;
  return pattern;
}

bool LabelPattern::matches(Bytes label) const {
  if (ignores_case) {
    std::string lower_name;
    std::string lower_label;
    append_lower_case(name, lower_name);
    append_lower_case(label, lower_label);
    return LabelPattern{lower_name, is_by_words, false, is_prefix}.matches(lower_label);
  }
  const auto fits = [&](Bytes wanted, Bytes given) {
    return is_prefix ? given.starts_with(wanted) : given == wanted;
  };
  if (!is_by_words) return fits(name, label);
  const auto is_missing = [&](Bytes wanted) {
    return !has_label_word(label, [&](Bytes given) { return fits(wanted, given); });
  };
  return !has_label_word(name, is_missing);
}

void LabelPattern::append_text(std::string& out) const {
  out += name;
  if (is_by_words) out += '%';
  if (ignores_case) out += '@';
  if (is_prefix) out += '*';
}

PathPattern::PathPattern(const Type& type, Value pattern) {
  if (type.oid() == type_oid::kLtxtquery) {
    searches_.emplace_back(pattern.as_bytes());
  } else if (type.is_array()) {
    for (const Bytes text : ltree_array_elements(pattern)) shapes_.emplace_back(text);
  } else {
    shapes_.emplace_back(pattern.as_bytes());
  }
}

bool PathPattern::matches(Bytes path, InterruptPacer& pacer) const {
  const std::vector<Bytes> labels = labels_of(path);
  const auto fits = [&](const auto& query) { return query.matches(labels, pacer); };
  return std::ranges::any_of(shapes_, fits) || std::ranges::any_of(searches_, fits);
}

std::vector<Bytes> PathPattern::fixed_start() const {
  return shapes_.size() == 1 ? shapes_.front().fixed_start() : std::vector<Bytes>();
}

void add_ltree_types(TypeList& types) {
  const auto add = [&](Oid oid, const char* name, LtreeFamilyType::Normalizer normalize) {
    types.add(std::make_unique<LtreeFamilyType>(oid, name, normalize), oid + 1);
  };
  add(type_oid::kLtree, "ltree", checked_path);
  add(type_oid::kLquery, "lquery", [](std::string_view text) { return Lquery(text).text(); });
  add(type_oid::kLtxtquery, "ltxtquery",
      [](std::string_view text) { return Ltxtquery(text).text(); });
}

}  // namespace sw
