#include "binder/typing/parameter_table.h"

#include "base/sql_error.h"
#include "expr/cast.h"
#include "types/domain_type.h"

namespace sw {
namespace {

constexpr SqlState kUndefinedParameter = sql_state("42P02");
constexpr SqlState kAmbiguousParameter = sql_state("42P08");

std::string undetermined_parameter(std::size_t index) {
  return fmt::format("could not determine data type of parameter ${}", index + 1);
}

}  // namespace

ParameterTable::ParameterTable(std::span<const Type* const> declared, int most)
    : types_(declared.begin(), declared.end()), most_(most) {
  for (const Type*& type : types_) {
    if (type != nullptr && is_unknown(*type)) type = nullptr;
  }
}

ExprPtr ParameterTable::reference(int number, int offset) {
  if (number < 1 || number > most_) {
    SqlError error(kUndefinedParameter, fmt::format("there is no parameter ${}", number));
    if (number > kMaxParameters) {
      error.detail(fmt::format("A statement may have {} parameters.", kMaxParameters));
    }
    throw error.at(offset);
  }
  const auto index = static_cast<std::uint32_t>(number - 1);
  if (index >= types_.size()) types_.resize(index + 1);
  if (types_[index] != nullptr) {
    presumed_.erase(index);
    const ColumnType type = column_type_of(*types_[index]);
    const ExprPtr value = make_parameter({type.type}, index);
    return type.domain == nullptr ? value : make_cast(value, type, false);
  }

  open_uses_.push_back({make_parameter({unknown_type()}, index), offset});
  return open_uses_.back().expr;
}

ExprPtr ParameterTable::decide(const Term& use, ColumnType wanted) {
  const Type& type = *wanted.type;
  const std::uint32_t index = use.expr->as<ParameterNode>()->index;
  if (types_[index] != nullptr) presumed_.erase(index);
  if (types_[index] != nullptr && &value_type_of(*types_[index]) != &type) {
    throw SqlError(kAmbiguousParameter,
                   fmt::format("inconsistent types deduced for parameter ${}", index + 1))
        .detail(fmt::format("{} versus {}", types_[index]->display_name(), type.display_name()))
        .at(use.offset());
  }
  if (types_[index] == nullptr) types_[index] = as_declared(wanted).type;
  std::erase_if(open_uses_, [&](const OpenUse& open) { return open.expr == use.expr; });
  return make_parameter({&type}, index);
}

void ParameterTable::presume_text(const Term& use) {
  const std::uint32_t index = use.expr->as<ParameterNode>()->index;
  if (types_[index] == nullptr) presumed_.insert(index);
}

bool ParameterTable::reopen(const Term& use) {
  const std::uint32_t index = use.expr->as<ParameterNode>()->index;
  if (presumed_.erase(index) == 0) return false;
  types_[index] = nullptr;
  return true;
}

std::vector<const Type*> ParameterTable::finish() const {
  for (const OpenUse& use : open_uses_) {
    const std::uint32_t index = use.expr->as<ParameterNode>()->index;
    if (types_[index] == nullptr) continue;
    throw SqlError(kAmbiguousParameter, undetermined_parameter(index)).at(use.offset);
  }
  for (std::size_t index = 0; index < types_.size(); ++index) {
    if (types_[index] != nullptr) continue;
    throw SqlError(SqlState::kIndeterminateDatatype, undetermined_parameter(index));
  }
  return types_;
}

}  // namespace sw
