// The definition of a column.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// Folds the clauses that follow a column's type into its definition.
class ColumnClauses {
 public:
  ColumnClauses(Parser& parser, ast::ColumnDefinition& column) : p_(parser), column_(column) {}

  // Returns false if there is no further clause.
  bool read_one() {
    offset_ = p_.offset();
    if (p_.at("collate")) {
      const bool is_repeated = column_.collation.has_value();
      column_.collation = collate_clause(p_);
      if (is_repeated) throw mistake("multiple COLLATE clauses not allowed", offset_);
      return true;
    }
    if (accept_timing()) return true;
    if (accept_enforcement(p_)) {
      if (!may_enforce_) reject("misplaced ENFORCED clause");
      may_enforce_ = false;
      return true;
    }
    if (!p_.at_any("constraint not null default generated check unique primary references")) {
      return false;
    }
    may_enforce_ = may_defer_ = said_not_deferrable_ = said_immediate_ = false;
    read_constraint(p_.accept("constraint") ? name(p_) : "");
    return true;
  }

 private:
  void reject(std::string message) { p_.reject(mistake(std::move(message), offset_)); }

  // As in PostgreSQL 15, a clause that is not a real constraint, such as NOT NULL, keeps no name.
  void read_constraint(std::string constraint_name) {
    if (const auto not_null = p_.accept_choice<bool>({{"not null", true}, {"null", false}})) {
      set_not_null(*not_null);
      if (*not_null && p_.accept("no inherit")) p_.refuse("NO INHERIT", offset_);
    } else if (p_.accept("default")) {
      check_has_no_value_source();
      column_.default_value = restricted_expression(p_);
    } else if (p_.accept("generated")) {
      check_has_no_value_source();
      read_generated();
    } else {
      add_constraint(std::move(constraint_name));
    }
  }

  void read_generated() {
    const int kind_offset = p_.offset();
    const ast::IdentityKind kind = identity_kind(p_);
    p_.expect("as");
    if (!p_.at("(")) {
      column_.identity = identity(p_, kind);
      set_not_null(true);
      return;
    }
    column_.generated = parenthesized(p_, expression);
    if (!p_.accept("stored")) {
      p_.accept_word("virtual");
      p_.reject(unsupported("a virtual generated column").hint("Declare it STORED.").at(offset_));
    }
    if (kind != ast::IdentityKind::kAlways) {
      throw mistake("for a generated column, GENERATED ALWAYS must be specified", kind_offset);
    }
  }

  void set_not_null(bool not_null) {
    if (said_nullability_ && column_.not_null != not_null) {
      reject(fmt::format("conflicting NULL/NOT NULL declarations for column \"{}\"", column_.name));
    }
    said_nullability_ = true;
    column_.not_null = not_null;
  }

  void check_has_no_value_source() {
    if (column_.default_value || column_.generated || column_.identity) {
      reject(fmt::format("multiple default values specified for column \"{}\"", column_.name));
    }
  }

  void add_constraint(std::string constraint_name) {
    ast::Constraint& constraint = column_.constraints.emplace_back(column_constraint(p_));
    constraint.name = std::move(constraint_name);
    constraint.offset = offset_;
    may_enforce_ = !std::holds_alternative<ast::KeyConstraint>(constraint.node);
    if (auto* key = std::get_if<ast::KeyConstraint>(&constraint.node)) {
      key->columns = {column_.name};
      may_defer_ = true;
    } else if (auto* reference = std::get_if<ast::ForeignKeyConstraint>(&constraint.node)) {
      reference->columns = {column_.name};
      may_defer_ = true;
    }
  }

  // DEFERRABLE and its relatives qualify the constraint before them.
  bool accept_timing() {
    enum class Timing : std::uint8_t { kDeferrable, kNotDeferrable, kDeferred, kImmediate };
    const std::optional<Timing> timing = p_.accept_choice<Timing>({
        {"deferrable", Timing::kDeferrable},
        {"not deferrable", Timing::kNotDeferrable},
        {"initially deferred", Timing::kDeferred},
        {"initially immediate", Timing::kImmediate},
    });
    if (!timing) return false;
    if (!may_defer_) {
      reject("misplaced DEFERRABLE or INITIALLY clause");
      return true;
    }
    ast::Constraint& constraint = column_.constraints.back();
    said_not_deferrable_ |= timing == Timing::kNotDeferrable;
    said_immediate_ |= timing == Timing::kImmediate;
    constraint.initially_deferred |= timing == Timing::kDeferred;
    constraint.deferrable |= timing == Timing::kDeferrable || constraint.initially_deferred;
    if ((said_not_deferrable_ && constraint.deferrable) ||
        (said_immediate_ && constraint.initially_deferred)) {
      reject("conflicting constraint properties");
    }
    return true;
  }

  Parser& p_;
  ast::ColumnDefinition& column_;
  bool said_nullability_ = false;
  // About the latest clause.
  int offset_ = -1;
  bool may_defer_ = false;
  bool may_enforce_ = false;
  bool said_not_deferrable_ = false;
  bool said_immediate_ = false;
};

}  // namespace

ast::ColumnDefinition column_definition(Parser& p) {
  const int offset = p.offset();
  ast::ColumnDefinition column{.name = name(p), .type = type_name(p), .offset = offset};
  if (p.accept("storage")) column.storage = name_or_default(p);
  if (p.accept("compression")) column.compression = name_or_default(p);
  if (p.accept("options (")) p.refuse_parenthesized("OPTIONS for a column", offset);
  column_clauses(p, column);
  return column;
}

void column_clauses(Parser& p, ast::ColumnDefinition& column) {
  ColumnClauses clauses(p, column);
  while (clauses.read_one()) {
  }
}

std::optional<ast::QualifiedName> collate_clause(Parser& p) {
  const int offset = p.offset();
  if (!p.accept("collate")) return std::nullopt;
  return qualified(p, dotted_names(p), offset);
}

ast::IdentityKind identity_kind(Parser& p) {
  return p.expect_choice<ast::IdentityKind>(
      {{"always", ast::IdentityKind::kAlways}, {"by default", ast::IdentityKind::kByDefault}});
}

ast::Identity identity(Parser& p, ast::IdentityKind kind) {
  p.expect("identity");
  ast::Identity result{.kind = kind};
  if (p.accept("(")) {
    result.sequence_options = sequence_options(p);
    if (result.sequence_options.empty()) p.fail();
    p.expect(")");
  }
  return result;
}

}  // namespace sw::grammar
