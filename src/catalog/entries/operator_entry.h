// The operators and casts that a user has defined, which are other ways to call a function.
#pragma once

#include <string>
#include <vector>

#include "catalog/entries/routine_entry.h"
#include "expr/cast.h"

namespace sw {

// Its parent is its schema.
struct OperatorEntry : EntryOf<ObjectKind::kOperator, CallableEntry> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  void derive() override;
  std::vector<ColumnType> input_types() const override { return operands; }

  // One for a prefix operator.
  std::vector<ColumnType> operands;
  Oid routine = kNoOid;
  // The routine's. Whoever alters that keeps them so.
  ColumnType result;
  Volatility volatility = Volatility::kVolatile;

  // Hints that the planner does not use. They are kept for dumps, the first two as the names of
  // operators of the same schema.
  std::string commutator;
  std::string negator;
  bool hashes = false;
  bool merges = false;
};

using OperatorEntryPtr = std::shared_ptr<const OperatorEntry>;

// Its parent is its database, and its name is empty.
struct CastEntry : EntryOf<ObjectKind::kCast> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  std::string key() const override;
  std::string signature() const override;

  const Type* source = nullptr;
  const Type* target = nullptr;
  CastContext context = CastContext::kExplicit;
  // kNoOid if the value goes by way of its text.
  Oid routine = kNoOid;
};

using CastPtr = std::shared_ptr<const CastEntry>;

}  // namespace sw
