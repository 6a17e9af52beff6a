// The rules for routines, and for the aggregates, operators and casts that are made of them. A
// signature is how another statement names such an object.
#pragma once

#include "parser/grammar/grammar.h"

namespace sw::grammar {

// routines.cpp
ast::RoutineParameter routine_parameter(Parser& p);
ast::QualifiedName with_signature(ast::QualifiedName name,
                                  std::vector<ast::RoutineParameter> parameters);
ast::QualifiedName routine_signature(Parser& p);
ast::CreateRoutine create_routine(Parser& p, bool is_procedure, bool or_replace);
ast::Statement alter_routine(Parser& p, ast::ObjectKind kind);
ast::Do do_block(Parser& p);
ast::CallProcedure call(Parser& p);

// routine_uses.cpp
// Whichever of the signatures fits the kind.
ast::QualifiedName signature_of_kind(Parser& p, ast::ObjectKind kind);
ast::CreateAggregate create_aggregate(Parser& p, bool or_replace);
ast::Statement alter_aggregate(Parser& p);
ast::CreateOperator create_operator(Parser& p);
ast::Statement alter_operator(Parser& p);
ast::CreateCast create_cast(Parser& p);

}  // namespace sw::grammar
