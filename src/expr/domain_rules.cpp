#include "expr/domain_rules.h"

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "types/array.h"

namespace sw {
namespace {

// The base domain's rules come first. Errors name the domain that was asked for, `outermost`.
void check_domain_rules(const Type& domain, Value value, const DomainRules* outermost,
                        EvalContext& context) {
  check_stack_depth();
  if (domain.is_array()) {
    if (value.is_null()) return;
    for (const Value element : ArrayView(value).to_values(*context.arena)) {
      check_domain_rules(*domain.element_type(), element, nullptr, context);
    }
    return;
  }
  const std::shared_ptr<const DomainRules> rules = context.format.names->domain_rules(domain.oid());
  if (rules == nullptr) return;
  if (outermost == nullptr) outermost = rules.get();
  if (rules->base.domain != nullptr) {
    check_domain_rules(*rules->base.domain, value, outermost, context);
  }
  if (rules->not_null && value.is_null()) {
    throw SqlError(SqlState::kNotNullViolation,
                   fmt::format("domain {} does not allow null values", outermost->name));
  }
  for (const DomainRules::Check& check : rules->checks) {
    const Value verdict = check.condition.evaluate({&value, 1}, context);
    if (verdict.is_null() || verdict.is_true()) continue;
    throw SqlError(SqlState::kCheckViolation,
                   fmt::format("value for domain {} violates check constraint \"{}\"",
                               outermost->name, check.name))
        .constraint(check.name);
  }
}

}  // namespace

void check_domain(const Type& domain, Value value, EvalContext& context) {
  if (context.format.names != nullptr) check_domain_rules(domain, value, nullptr, context);
}

}  // namespace sw
