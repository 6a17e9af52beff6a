// A FROM clause and its conditions, flattened into inputs that may be joined one at a time.
//
// An inner input may come anywhere in the order. The nullable side of a left join, and a subquery
// of EXISTS or IN, stay whole, and come after the inputs that their own conditions read. A full
// join is one inner input.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "planner/planning.h"

namespace sw {

// One bit for each input of a graph.
using InputSet = std::uint64_t;

constexpr InputSet only_input(std::size_t index) { return InputSet{1} << index; }
constexpr bool is_subset(InputSet part, InputSet whole) { return (part & ~whole) == 0; }

class JoinGraph {
 public:
  struct Input {
    FromItemPtr item;
    plan::JoinKind kind = plan::JoinKind::kInner;
    // Conditions on this input alone, to apply before it is joined.
    Conjuncts local;
    // Unless the kind is kInner, the other conditions that decide whether a row matches.
    Conjuncts matching;
    // The inputs that must come first, and those of them that the item itself reads.
    InputSet required = 0;
    InputSet lateral = 0;
  };

  // A condition on the joined rows, to apply as soon as its inputs are there.
  struct Clause {
    ExprPtr condition;
    InputSet inputs = 0;
  };

  // `from` may be null, which gives no inputs. Marks the columns that the conditions read as used.
  JoinGraph(Planning& planning, const FromItemPtr& from, const Conjuncts& where);

  const std::vector<Input>& inputs() const { return inputs_; }
  const std::vector<Clause>& clauses() const { return clauses_; }
  // Conditions that read no input.
  const Conjuncts& gates() const { return gates_; }
  // What a joined row must still satisfy after an inner input's row was replaced. May be null.
  ExprPtr recheck() const { return combine(recheck_); }
  // The left joins whose conditions read other inputs, in the order in which they apply.
  std::vector<plan::PaddedSide> padded_sides() const;

  bool defines(InputSet inputs, ColumnId id) const { return (input_of(id) & inputs) != 0; }
  InputSet inputs_read_by(const Expr& expr) const;

 private:
  InputSet input_of(ColumnId id) const;
  void flatten(const FromItemPtr& item, Conjuncts& conditions);
  void add_input(const FromItemPtr& item, plan::JoinKind kind, const Conjuncts& on);
  void add_condition(const ExprPtr& condition);

  Planning& planning_;
  std::vector<Input> inputs_;
  std::vector<Clause> clauses_;
  Conjuncts gates_;
  Conjuncts recheck_;
  std::unordered_map<ColumnId, InputSet> input_of_;
};

}  // namespace sw
