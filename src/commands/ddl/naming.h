// Giving new objects their place and their names, those that PostgreSQL would choose included.
#pragma once

#include "commands/command.h"

namespace sw {

Lifespan lifespan_of(ast::Persistence persistence);

// Gives a new relation its oid, schema, lifespan, name and owner. If the name is taken, throws
// 42P07, or with `if_not_exists` says so and returns false.
bool place_relation(Command& command, Relation& relation, const ast::QualifiedName& name,
                    Lifespan lifespan, bool if_not_exists);
// The same for an index or a sequence that lives beside `table`.
void place_beside(Command& command, Relation& relation, const Relation& table, std::string name);
// Throws 42P07 if it is taken.
void claim_relation_name(Command& command, Oid schema, std::string_view name);

// Whether it has a type of the same name: a table or a view.
bool has_row_type(const Relation& relation);
void give_row_type(Command& command, Relation& relation);
// Throws 42710 if it has, and the schema has a type called `name`. Requires: the name is claimed.
void check_no_type_is_named(Command& command, const Relation& relation, Oid schema,
                            std::string_view name);
// 42710.
SqlError duplicate_type(std::string_view name);

// These give table_columns_label, cut to fit, with a number added if that is taken.
std::string first_free_name(std::string_view table, const ast::NameList& columns,
                            std::string_view label, FunctionRef<bool(const std::string&)> is_free);
std::string choose_relation_name(Command& command, const Relation& table,
                                 const ast::NameList& columns, std::string_view label);
std::string choose_constraint_name(Command& command, const TableEntry& table,
                                   const ast::NameList& columns, std::string_view label);

bool has_constraint(Command& command, const TableEntry& table, std::string_view name);
// The index of a primary key or unique constraint, or null.
IndexPtr find_key_constraint(Command& command, const TableEntry& table, std::string_view name);
// 42704.
SqlError missing_constraint(const TableEntry& table, std::string_view name);
// Throws 42710 if the table has one of that name.
void require_free_constraint_name(Command& command, const TableEntry& table, std::string_view name);

}  // namespace sw
