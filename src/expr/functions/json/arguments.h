// What the functions on json and jsonb share.
#pragma once

#include <charconv>
#include <optional>

#include "expr/function.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/json/json.h"

namespace sw {

inline JsonView json_argument(const Call& call, std::size_t index) {
  const bool is_binary = call.type(index).oid() == type_oid::kJsonb;
  return is_binary ? JsonView::of_binary(call.bytes(index)) : JsonView::of_text(call.bytes(index));
}

// For a function that reads strings. As in PostgreSQL, an escape that text cannot hold is an error
// wherever in the document it is.
inline void require_decodable(const Call& call, std::size_t index) {
  if (call.type(index).oid() == type_oid::kJson) check_json_escapes(call.bytes(index));
}

inline JsonView decodable_json_argument(const Call& call, std::size_t index) {
  require_decodable(call, index);
  return json_argument(call, index);
}

// A step of a path, read as a position in an array.
inline std::optional<std::int64_t> json_path_index(Bytes step) {
  skip_spaces(step);
  if (!step.starts_with("+-")) take_char(step, '+');
  std::int32_t index = 0;
  const auto [end, error] = std::from_chars(step.begin(), step.end(), index);
  if (error != std::errc() || end != step.end()) return std::nullopt;
  return index;
}

inline SqlError invalid_json_operand(std::string message) {
  return {SqlState::kInvalidParameterValue, std::move(message)};
}

}  // namespace sw
