// Making JSON from SQL values. All of it is written as text, spaced as PostgreSQL spaces it, and
// then parsed if jsonb is wanted.
#include <utility>

#include "base/interrupt_pacer.h"
#include "base/stack_depth.h"
#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "types/record.h"

namespace sw {
namespace {

bool is_sql_container(const Type& type) { return type.is_array() || &type == record_type(); }

bool is_json_type(const Type& type) {
  return type.oid() == type_oid::kJson || type.oid() == type_oid::kJsonb;
}

class JsonBuilder {
 public:
  // `outer_comma` parts the members of the outermost array or record.
  explicit JsonBuilder(EvalContext& context, std::string_view outer_comma = ",")
      : context_(context), pacer_(context.interrupt), next_comma_(outer_comma) {}

  void add_punctuation(std::string_view text) { out_ += text; }

  void add_value(const Type& type, Value value) {
    pacer_.step(value.as_bytes().size());
    if (value.is_null()) {
      out_ += "null";
    } else if (type.is_array()) {
      const ArrayView array(value);
      ArrayView::Iterator next = array.begin();
      add_array_level(*type.element_type(), array.dimensions(), next);
    } else if (&type == record_type()) {
      add_record(value);
    } else {
      const std::string text = scalar_text(type, value);
      const bool is_number = type.category() == TypeCategory::kNumeric &&
                             type.key_family() != type_oid::kOid && is_digit(text.back());
      if (is_number || &type == bool_type() || is_json_type(type)) {
        out_ += text;
      } else {
        append_json_string(text, out_);
      }
    }
    check_value_size(out_.size());
  }

  void add_key(const Type& type, Value value) {
    if (value.is_null()) throw invalid_json_operand("object key must not be null");
    if (is_sql_container(type) || is_json_type(type)) {
      throw invalid_json_operand("key value must be scalar, not array, composite, or json");
    }
    append_json_string(scalar_text(type, value), out_);
    out_ += " : ";
  }

  Value finish(bool is_binary) const {
    if (is_binary) return parse_jsonb(out_, *context_.arena);
    check_value_size(out_.size());
    check_json_text_depth(out_);
    return Value::from_bytes(context_.arena->copy(out_));
  }
  Value finish(const Call& call) const {
    return finish(call.result_type().oid() == type_oid::kJsonb);
  }

 private:
  std::string scalar_text(const Type& type, Value value) const {
    if (&type == bool_type()) return value.is_true() ? "true" : "false";
    std::string text = to_text(type, value, context_.format);
    const std::size_t space = text.find(' ');
    if ((&type != timestamp_type() && &type != timestamptz_type()) || space == std::string::npos)
      return text;
    // As in RFC 3339: a T before the time, and minutes in the offset.
    text[space] = 'T';
    const std::size_t end = text.size() - (text.ends_with(" BC") ? 3 : 0);
    if (text[end - 3] == '+' || text[end - 3] == '-') text.insert(end, ":00");
    return text;
  }

  void add_array_level(const Type& element, std::span<const ArrayDimension> dimensions,
                       ArrayView::Iterator& next) {
    const std::string_view comma = std::exchange(next_comma_, ",");
    out_ += '[';
    for (std::int32_t i = 0; !dimensions.empty() && i < dimensions[0].length; ++i) {
      if (i > 0) out_ += comma;
      if (dimensions.size() > 1) {
        add_array_level(element, dimensions.subspan(1), next);
      } else {
        add_value(element, *next);
        ++next;
      }
    }
    out_ += ']';
  }

  void add_record(Value record) {
    check_stack_depth();
    const std::string_view comma = std::exchange(next_comma_, ",");
    out_ += '{';
    std::string_view separator;
    for (const RecordField& field : record_fields(record)) {
      out_ += std::exchange(separator, comma);
      append_json_string(field.name, out_);
      out_ += ':';
      add_value(*field.type, field.value);
    }
    out_ += '}';
  }

  EvalContext& context_;
  InterruptPacer pacer_;
  std::string_view next_comma_;
  std::string out_;
};

Value convert_to_json(const Call& call) {
  const bool is_pretty = call.args.size() == 2 && call[1].is_true();
  JsonBuilder builder(call.context, is_pretty ? ",\n " : ",");
  builder.add_value(call.type(0), call[0]);
  return builder.finish(call);
}

Value build_json_array(const Call& call) {
  JsonBuilder builder(call.context);
  builder.add_punctuation("[");
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    if (i > 0) builder.add_punctuation(", ");
    builder.add_value(call.type(i), call[i]);
  }
  builder.add_punctuation("]");
  return builder.finish(call);
}

Value build_json_object(const Call& call) {
  if (call.args.size() % 2 != 0)
    throw invalid_json_operand("argument list must have even number of elements");
  JsonBuilder builder(call.context);
  builder.add_punctuation("{");
  for (std::size_t i = 0; i < call.args.size(); i += 2) {
    if (i > 0) builder.add_punctuation(", ");
    builder.add_key(call.type(i), call[i]);
    builder.add_value(call.type(i + 1), call[i + 1]);
  }
  builder.add_punctuation("}");
  return builder.finish(call);
}

// From an array of keys and values in turn, or from an array of each.
Value json_object_of_texts(const Call& call) {
  const ArrayView first(call[0]);
  const Row texts = first.to_values(call.arena());
  const bool is_paired = call.args.size() == 1;
  const Row values = is_paired ? texts : ArrayView(call[1]).to_values(call.arena());
  const std::size_t depth = first.dimensions().size();
  const bool fits = is_paired ? texts.size() % 2 == 0 &&
                                    (depth < 2 || (depth == 2 && first.dimensions()[1].length == 2))
                              : depth < 2 && texts.size() == values.size() &&
                                    ArrayView(call[1]).dimensions().size() == depth;
  if (!fits) throw SqlError(SqlState::kArraySubscriptError, "keys and values do not pair up");

  JsonBuilder builder(call.context);
  builder.add_punctuation("{");
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "null value not allowed for object key");
    }
    if (i > 0) builder.add_punctuation(", ");
    builder.add_key(*text_type(), texts[i]);
    builder.add_value(*text_type(), values[is_paired ? ++i : i]);
  }
  builder.add_punctuation("}");
  return builder.finish(call);
}

// An array of one argument, or an object of two.
template <bool kIsBinary>
struct CollectedJson : CollectedValues {
  Value finish(AggregateTypes types, EvalContext& context) const {
    const std::vector<Value> all = values();
    if (all.empty()) return {};
    const bool is_object = types.size() == 2;
    const bool breaks_lines = !is_object && is_sql_container(*types[0]);
    JsonBuilder builder(context);
    builder.add_punctuation(is_object ? "{ " : "[");
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (i > 0) builder.add_punctuation(breaks_lines && !all[i].is_null() ? ", \n " : ", ");
      if (is_object) builder.add_key(*types[0], all[i++]);
      builder.add_value(*types.back(), all[i]);
    }
    builder.add_punctuation(is_object ? " }" : "]");
    return builder.finish(kIsBinary);
  }
};

void add_builders_for_type(FunctionRegistry& registry, std::string_view type,
                           AggregateFactory collect) {
  registry.add(fmt::format("to_{0}(anyelement) -> {0}", type), convert_to_json).stable();
  for (const auto& [name, build] :
       {std::pair("array", &build_json_array), std::pair("object", &build_json_object)}) {
    registry.add(fmt::format("{0}_build_{1}() -> {0}", type, name), build).stable().non_strict();
    registry.add(fmt::format("{0}_build_{1}(any) -> {0}", type, name), build)
        .stable()
        .non_strict()
        .variadic();
  }
  registry.add(fmt::format("{0}_object(text[]) -> {0}", type), json_object_of_texts);
  registry.add(fmt::format("{0}_object(text[], text[]) -> {0}", type), json_object_of_texts);
  registry.add_aggregate(fmt::format("{0}_agg(anyelement) -> {0}", type), collect);
  registry.add_aggregate(fmt::format("{0}_object_agg(any, any) -> {0}", type), collect);
}

}  // namespace

void add_json_building_functions(FunctionRegistry& registry) {
  add_builders_for_type(registry, "json", aggregate_of<CollectedJson<false>>);
  add_builders_for_type(registry, "jsonb", aggregate_of<CollectedJson<true>>);
  registry.add("row_to_json(record) -> json", convert_to_json).stable();
  registry.add("row_to_json(record, bool) -> json", convert_to_json).stable();
  registry.add("array_to_json(anyarray) -> json", convert_to_json).stable();
  registry.add("array_to_json(anyarray, bool) -> json", convert_to_json).stable();
}

}  // namespace sw
