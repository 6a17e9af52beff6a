// A function, a procedure or an aggregate that a user has defined. Its parent is its schema.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/entries/database_entry.h"
#include "catalog/entries/view_entry.h"
#include "expr/user_function.h"

namespace sw {

// What routines and operators share: expressions call them, and their inputs' types tell namesakes
// apart.
struct CallableEntry : CatalogObject {
  using CatalogObject::CatalogObject;
  static bool has_kind(ObjectKind other) {
    return other == ObjectKind::kRoutine || other == ObjectKind::kOperator;
  }
  static std::string key_for(std::string_view name, std::span<const ColumnType> inputs);

  std::string key() const override { return key_for(name, input_types()); }
  std::string signature() const override;
  virtual std::vector<ColumnType> input_types() const = 0;

  // Derived.
  UserFunctionPtr function;
};

struct RoutineParameter {
  // The letters are pg_proc's.
  enum class Mode : char { kIn = 'i', kOut = 'o', kInOut = 'b', kVariadic = 'v', kTable = 't' };

  bool is_input() const { return mode != Mode::kOut && mode != Mode::kTable; }
  bool is_output() const { return mode != Mode::kIn && mode != Mode::kVariadic; }

  Mode mode = Mode::kIn;
  // Empty if it has none.
  std::string name;
  ColumnType type;
  // Null if it has none.
  ExprPtr default_value;
};

// The functions are oids, or kNoOid.
struct AggregateDefinition {
  struct Method {
    Oid transition = kNoOid;
    ColumnType state;
    std::optional<std::string> initial_state;
    Oid finish = kNoOid;
    // The final function is also given a NULL for each argument.
    bool finish_takes_arguments = false;
    // As pg_aggregate spells FINALFUNC_MODIFY.
    char finish_modifies = 'r';
    std::int32_t state_bytes = 0;
  };

  Method plain;
  // These only offer quicker ways to the same result, and are kept for dumps.
  Method moving;
  Oid inverse_transition = kNoOid;
  Oid combine = kNoOid;
  Oid sort_operator = kNoOid;
};

struct RoutineEntry : EntryOf<ObjectKind::kRoutine, CallableEntry> {
  // The letters are pg_proc's, and the numbers pg_language's.
  enum class Form : char { kFunction = 'f', kProcedure = 'p', kAggregate = 'a' };
  enum class Language : Oid { kInternal = 12, kSql = 14, kPlpgsql = 13500 };

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;
  void derive() override;
  std::vector<ColumnType> input_types() const override;
  std::string_view noun() const override;

  // Whether a call gives it a value, which for a procedure's OUT parameter is ignored.
  bool takes(const RoutineParameter& parameter) const {
    return parameter.is_input() || form == Form::kProcedure;
  }
  std::size_t output_count() const;

  Form form = Form::kFunction;
  Language language = Language::kSql;
  std::vector<RoutineParameter> parameters;
  // With several outputs, or any of a procedure, record.
  ColumnType result;
  bool returns_set = false;

  // The body as a string, or else the queries of BEGIN ATOMIC, bound as a view's is.
  std::string source;
  std::optional<std::vector<ViewQuery>> queries;
  // They were written as one RETURN.
  bool is_return = false;
  std::optional<AggregateDefinition> aggregate;

  Volatility volatility = Volatility::kVolatile;
  bool is_strict = false;
  bool is_security_definer = false;
  std::vector<LoginSetting> settings;
  // It is in a session's temporary schema.
  bool is_temporary = false;

  // The planner needs none of these. They are kept for dumps.
  bool is_leakproof = false;
  char parallel = 'u';
  double cost = 100;
  double rows = 0;
};

using RoutinePtr = std::shared_ptr<const RoutineEntry>;

// The ROWS of a function that returns a set and gives none.
inline constexpr double kUsualResultRows = 1000;

// Throws 42704.
RoutineEntry::Language require_language(std::string_view name);
std::string_view language_name(RoutineEntry::Language language);

}  // namespace sw
