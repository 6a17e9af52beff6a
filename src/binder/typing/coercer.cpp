#include "binder/typing/coercer.h"

#include <algorithm>

#include "base/check.h"
#include "base/sql_error.h"
#include "binder/statement_state.h"
#include "types/domain_type.h"

namespace sw {

const Type* widen_common_type(const Type& chosen, const Type& next) {
  if (is_unknown(next) || &next == &chosen) return &chosen;
  if (is_unknown(chosen)) return &next;
  if (chosen.category() != next.category()) return nullptr;
  const bool next_is_wider = !chosen.is_preferred() &&
                             can_cast(chosen, next, CastContext::kImplicit) &&
                             !can_cast(next, chosen, CastContext::kImplicit);
  return next_is_wider ? &next : &chosen;
}

const Type* find_common_type(std::span<const Type* const> types) {
  const Type* common = unknown_type();
  for (const Type* type : types) {
    common = widen_common_type(*common, *type);
    if (common == nullptr) return nullptr;
  }
  if (is_unknown(*common)) return text_type();
  const bool all_convert = std::ranges::all_of(
      types, [&](const Type* type) { return can_cast(*type, *common, CastContext::kImplicit); });
  return all_convert ? common : nullptr;
}

void require_ordering(const Term& term) {
  if (term.type().is_ordered()) return;
  throw SqlError(SqlState::kUndefinedFunction,
                 fmt::format("could not identify an ordering operator for type {}",
                             term.type().display_name()))
      .hint("Use an explicit ordering operator or modify the query.")
      .at(term.offset());
}

void require_equality(const Term& term) {
  if (term.type().is_ordered()) return;
  throw SqlError(SqlState::kUndefinedFunction,
                 fmt::format("could not identify an equality operator for type {}",
                             term.type().display_name()))
      .at(term.offset());
}

const Type& array_type_of(const Type& element, int offset) {
  if (element.array_type() != nullptr) return *element.array_type();
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("could not find array type for data type {}", element.display_name()))
      .at(offset);
}

ColumnType array_type_of(ColumnType element, int offset) {
  if (element.domain != nullptr) return column_type_of(array_type_of(*element.domain, offset));
  return {&array_type_of(*element.type, offset), element.modifier};
}

Coercer::Coercer(StatementState& statement)
    : statement_(statement),
      parameters_(statement.parameters),
      literals_(statement.literals),
      casts_(statement.casts) {}

ExprPtr Coercer::give_type(const Term& unknown, ColumnType type) {
  if (unknown.expr->as<ParameterNode>() != nullptr) return parameters_.decide(unknown, type);
  const auto* constant = unknown.expr->as<ConstantNode>();
  if (constant == nullptr) return unknown.expr;
  const Value text = constant->value.get();
  if (text.is_null()) return make_constant({type.type}, Value());
  return literals_.read(text.as_bytes(), without_domain(type), unknown.source);
}

ExprPtr Coercer::try_cast(const Term& term, ColumnType type, CastContext context) {
  if (term.expr->type == type) return term.expr;
  const bool is_explicit = context == CastContext::kExplicit;
  if (term.is_unknown()) return make_cast(give_type(term, type), type, is_explicit);
  if (!casts_.allow(term.type(), *type.type, context)) return nullptr;
  if (is_composite(*type.type) && &term.type() == record_type() && term.expr->as<RowNode>()) {
    return make_cast(cast_row(term, *type.type, context), type, is_explicit);
  }
  return casts_.apply(term.expr, type, is_explicit);
}

ExprPtr Coercer::cast_implicitly(const Term& term, const Type& type) {
  if (&term.type() == &type) return term.expr;
  ExprPtr cast = try_cast(term, {&type}, CastContext::kImplicit);
  SW_CHECK(cast != nullptr);
  return cast;
}

ExprPtr Coercer::cast_explicitly(const Term& term, ColumnType type, int offset) {
  if (ExprPtr cast = try_cast(term, type, CastContext::kExplicit)) return cast;
  throw SqlError(SqlState::kCannotCoerce,
                 fmt::format("cannot cast type {} to {}", term.type().display_name(),
                             type.type->display_name()))
      .at(offset);
}

ExprPtr Coercer::require(const Term& term, const Type& type, std::string_view construct) {
  if (ExprPtr cast = try_cast(term, {&type}, CastContext::kAssignment)) return cast;
  throw SqlError(SqlState::kDatatypeMismatch,
                 fmt::format("argument of {} must be type {}, not type {}", construct,
                             type.display_name(), term.type().display_name()))
      .at(term.offset());
}

ExprPtr Coercer::assign(const Term& term, std::string_view column, ColumnType type,
                        std::string_view noun) {
  if (ExprPtr cast = try_cast(term, type, CastContext::kAssignment)) return cast;
  throw SqlError(
      SqlState::kDatatypeMismatch,
      fmt::format("column \"{}\" is of type {} but {} is of type {}", column,
                  as_declared(type).type->display_name(), noun, term.type().display_name()))
      .hint("You will need to rewrite or cast the expression.")
      .at(term.offset());
}

ExprPtr Coercer::settle(const Term& term) {
  return term.is_unknown() ? cast_implicitly(term, *text_type()) : term.expr;
}

ColumnType Coercer::unify(std::span<Term> terms, std::string_view construct) {
  const Type* common = unknown_type();
  for (const Term& term : terms) {
    const Type* widened = widen_common_type(*common, term.type());
    if (widened == nullptr) {
      throw SqlError(SqlState::kDatatypeMismatch,
                     fmt::format("{} types {} and {} cannot be matched", construct,
                                 common->display_name(), term.type().display_name()))
          .at(term.offset());
    }
    common = widened;
  }
  if (is_unknown(*common)) common = text_type();

  for (Term& term : terms) {
    if (!casts_.allow(term.type(), *common, CastContext::kImplicit)) {
      throw SqlError(SqlState::kCannotCoerce,
                     fmt::format("{} could not convert type {} to {}", construct,
                                 term.type().display_name(), common->display_name()))
          .at(term.offset());
    }
    term.expr = cast_implicitly(term, *common);
  }

  const ColumnType first = terms.front().expr->type;
  const bool share_modifier =
      std::ranges::all_of(terms, [&](const Term& term) { return term.expr->type == first; });
  return share_modifier ? first : ColumnType{common};
}

}  // namespace sw
