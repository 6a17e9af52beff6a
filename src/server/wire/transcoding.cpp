#include "server/wire/transcoding.h"

#include "types/builtin_types.h"
#include "types/composite.h"
#include "types/container/array_rules.h"
#include "types/domain_type.h"

namespace sw {
namespace {

// The version byte of jsonb is an ASCII character, and so survives.
bool has_textual_binary_form(const Type& type) {
  return type.category() == TypeCategory::kString || type.category() == TypeCategory::kEnum ||
         type.oid() == type_oid::kJson || type.oid() == type_oid::kJsonb ||
         type.oid() == type_oid::kJsonpath;
}

}  // namespace

bool is_sent_as_text(const Type& type, WireFormat format) {
  if (format == WireFormat::kText) return true;
  const Type& element = type.is_array() ? value_type_of(*type.element_type()) : type;
  if (has_fields(element) || (is_plain_array(element) && &element != &type) ||
      (type.is_array() && has_textual_binary_form(element))) {
    throw unsupported(
        fmt::format("binary {} with a client_encoding other than UTF8", type.display_name()));
  }
  return has_textual_binary_form(type);
}

}  // namespace sw
