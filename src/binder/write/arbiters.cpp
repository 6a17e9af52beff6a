#include "binder/write/arbiters.h"

#include <algorithm>
#include <span>
#include <string>

#include "base/sql_error.h"
#include "binder/implication.h"
#include "expr/cast.h"
#include "expr/fold.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

bool has_operator_class(const IndexColumn& column, const std::string& name) {
  if (name.empty()) return true;
  if (!column.operator_class.empty()) return name == column.operator_class;
  const Type& type = column.key.type == varchar_type() ? *text_type() : *column.key.type;
  return name == fmt::format("{}_ops", type.name());
}

// Whether the keys are those of the index, in any order and with any repetition.
bool has_exactly_keys(const IndexDefinition& index, std::span<const ConflictTarget::Key> keys) {
  std::vector<bool> is_matched(keys.size());
  for (std::size_t position = 0; position < index.shape.keys.size(); ++position) {
    const ExprPtr value = fold_constants(index.values[position]);
    bool is_named = false;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (!are_equal(*strip_relabels(keys[i].value), *strip_relabels(value))) continue;
      is_named = true;
      if (has_operator_class(index.shape.keys[position], keys[i].operator_class)) {
        is_matched[i] = true;
      }
    }
    if (!is_named) return false;
  }
  return std::find(is_matched.begin(), is_matched.end(), false) == is_matched.end();
}

ExprPtr with_values(const ExprPtr& expr, Row parameters) {
  return rewrite(expr, [&](const Expr& node) -> ExprPtr {
    const auto* parameter = node.as<ParameterNode>();
    return parameter == nullptr ? nullptr : make_constant(node.type, parameters[parameter->index]);
  });
}

}  // namespace

std::vector<IndexPtr> infer_arbiters(ConflictTarget target, std::vector<IndexPtr> indexes,
                                     Row parameters, const Interrupt& interrupt) {
  const auto settle = [&](const ExprPtr& expr) {
    return fold_constants(with_values(expr, parameters), &interrupt);
  };
  for (ConflictTarget::Key& key : target.keys) key.value = settle(key.value);
  std::vector<ExprPtr> premises;
  if (target.predicate != nullptr) premises.push_back(settle(target.predicate));

  std::erase_if(indexes, [&](const IndexPtr& index) {
    const IndexDefinition& definition = index->definition;
    if (!definition.shape.unique || !has_exactly_keys(definition, target.keys)) return true;
    return definition.predicate && !implies(premises, fold_constants(definition.predicate));
  });
  if (indexes.empty()) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   "there is no unique or exclusion constraint matching the ON CONFLICT "
                   "specification");
  }
  return indexes;
}

}  // namespace sw
