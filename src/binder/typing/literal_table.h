// Reads a statement's literals, and turns some of them into parameters so that its plan can serve
// other texts of the same shape.
//
// Everything is first bound with constants, so that comparing expressions (for GROUP BY, say) sees
// their values. A finished clause may then be lifted. That is safe only if the clause holds every
// use of its literals and no decision has rested on their values. What is never lifted is pinned.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "binder/bound_statement.h"
#include "binder/typing/term.h"
#include "parser/literal_lifter.h"

namespace sw {

class LiteralTable {
 public:
  LiteralTable(std::span<const LiftedLiteral> literals, const FormatContext& format)
      : literals_(literals), format_(format) {}

  // A constant of the type, without its modifier. `source` is where the text came from, or null.
  ExprPtr read(std::string_view text, ColumnType type, const ast::Expr* source);

  // Tells `observer` of each constant that is read from the statement's own text.
  using Observer = std::function<void(const ast::Expr& source, const ExprPtr& constant)>;
  void observe(Observer observer) { observer_ = std::move(observer); }

  // A view's literals have offsets in another text. Returns the previous setting.
  bool set_in_foreign_text(bool foreign);

  // While this is set, the literals that are read stay constants. Returns the previous setting.
  bool set_pinning_all(bool pins);
  // Literals in a condition on this column stay constants, for the planner to match to an index.
  void pin_conditions_on(ColumnId column) { pinning_columns_.insert(column); }
  // The same for LIKE alone, whose pattern may begin with a prefix that an index can find.
  void pin_patterns_on(ColumnId column) { pattern_columns_.insert(column); }
  // For a column that shows another unchanged.
  void inherit_pins(ColumnId column, ColumnId original);

  // Both accept a null pointer.
  ExprPtr lift(const ExprPtr& expr);
  ExprPtr lift_condition(const ExprPtr& condition);

  const std::vector<LiftedParameter>& lifted() const { return lifted_; }
  // Whether a constant remains whose value depends on the session or on the moment.
  bool has_unstable_constant() const { return unstable_count_ > 0; }

 private:
  struct Origin {
    // Keeps the address from being reused.
    ExprPtr constant;
    std::uint32_t literal = 0;
    ExprPtr parameter;
  };

  Origin* liftable_origin(const Expr& expr);
  ExprPtr add_parameter(std::uint32_t literal, const Type& type);
  ExprPtr parameter_for(const Expr& expr);
  void pin_where_indexed(const Expr& condition);

  std::span<const LiftedLiteral> literals_;
  FormatContext format_;
  Observer observer_;
  bool in_foreign_text_ = false;
  bool pins_all_ = false;
  std::unordered_map<const Expr*, Origin> origins_;
  std::unordered_set<ColumnId> pinning_columns_;
  std::unordered_set<ColumnId> pattern_columns_;
  std::unordered_set<std::uint32_t> pinned_;
  std::vector<LiftedParameter> lifted_;
  int unstable_count_ = 0;
};

}  // namespace sw
