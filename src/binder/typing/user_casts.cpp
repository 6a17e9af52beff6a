#include "binder/typing/user_casts.h"

#include "catalog/catalog_session.h"
#include "catalog/entries/operator_entry.h"
#include "types/builtin_types.h"

namespace sw {

const CastEntry* UserCasts::find(const Type& from, const Type& to) const {
  if (&from == &to) return nullptr;
  if (!casts_) casts_ = catalog_.snapshot()->namesakes(NameSpace::kCasts, catalog_.database(), "");
  for (const ObjectPtr& object : *casts_) {
    const auto* cast = object->as<CastEntry>();
    if (cast->source == &from && cast->target == &to) return cast;
  }
  return nullptr;
}

bool UserCasts::allow(const Type& from, const Type& to, CastContext context) const {
  const CastEntry* cast = find(from, to);
  return cast == nullptr ? can_cast(from, to, context) : cast->context <= context;
}

ExprPtr UserCasts::apply(ExprPtr value, ColumnType to, bool is_explicit) const {
  const CastEntry* cast = find(*value->type.type, *to.type);
  if (cast == nullptr) return make_cast(std::move(value), to, is_explicit);
  if (cast->routine == kNoOid) {
    const CastNode by_text{CastNode::Method::kText, is_explicit};
    return make_cast(make_expr(by_text, {to.type}, {std::move(value)}), to, is_explicit);
  }
  const Function* function = catalog_.find_routine(cast->routine);
  if (function == nullptr)
    throw SqlError(SqlState::kUndefinedFunction, "the cast has been dropped");

  // The function may also ask for the modifier, and for whether the cast was written out.
  std::vector<ExprPtr> args{make_cast(std::move(value), {function->parameters.front()}, false),
                            make_constant({int4_type()}, Value::from_int(to.modifier)),
                            make_bool(is_explicit)};
  args.resize(function->parameters.size());
  return make_cast(make_call(*function, std::move(args)), to, is_explicit);
}

}  // namespace sw
