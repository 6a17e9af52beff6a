#include "index/gin/operator_class.h"

#include <array>

#include "index/validation.h"

namespace sw::gin {

const OperatorClass* find_operator_class(const IndexColumn& column) {
  static const std::array kClasses = {
      &array_class(), &tsvector_class(), &jsonb_class(), &jsonb_path_class(), &trigram_class(),
  };
  for (const OperatorClass* candidate : kClasses) {
    const bool fits = candidate->accepts(*column.key.type);
    if (column.operator_class.empty() && candidate->is_default() && fits) return candidate;
    if (column.operator_class != candidate->name()) continue;
    if (!fits) throw operator_class_mismatch(column);
    return candidate;
  }
  return nullptr;
}

}  // namespace sw::gin
