// The statements that begin and end transactions and savepoints.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

using ControlKind = ast::TransactionControl::Kind;

bool accept_transaction_mode(Parser& p, ast::TransactionModes& modes) {
  using enum ast::TransactionModes::Level;
  if (p.accept("isolation level")) {
    modes.isolation = p.expect_choice<ast::TransactionModes::Level>({
        {"read uncommitted", kReadUncommitted},
        {"read committed", kReadCommitted},
        {"repeatable read", kRepeatableRead},
        {"serializable", kSerializable},
    });
  } else if (const auto only =
                 p.accept_choice<bool>({{"read only", true}, {"read write", false}})) {
    modes.read_only = only;
  } else if (const auto deferrable =
                 p.accept_choice<bool>({{"deferrable", true}, {"not deferrable", false}})) {
    modes.deferrable = deferrable;
  } else {
    return false;
  }
  return true;
}

void skip_noise_word(Parser& p) { p.accept_any("work transaction"); }

bool chain_clause(Parser& p) { return !p.accept("and no chain") && p.accept("and chain"); }

// SAVEPOINT is optional, and may itself be the name.
std::string savepoint_name(Parser& p) {
  if (!p.at_statement_end(1)) p.accept("savepoint");
  return name(p);
}

}  // namespace

ast::TransactionModes transaction_modes(Parser& p, bool are_optional) {
  ast::TransactionModes modes;
  bool is_required = !are_optional;
  while (accept_transaction_mode(p, modes)) is_required = p.accept(",");
  if (is_required) p.fail();
  return modes;
}

ast::TransactionControl begin(Parser& p) {
  skip_noise_word(p);
  return {.kind = ControlKind::kBegin, .modes = transaction_modes(p, /*are_optional=*/true)};
}

ast::TransactionControl start_transaction(Parser& p) {
  return {.kind = ControlKind::kStart, .modes = transaction_modes(p, /*are_optional=*/true)};
}

ast::TransactionControl commit(Parser& p) {
  skip_noise_word(p);
  return {.kind = ControlKind::kCommit, .chain = chain_clause(p)};
}

ast::TransactionControl abort(Parser& p) {
  skip_noise_word(p);
  return {.kind = ControlKind::kRollback, .chain = chain_clause(p)};
}

ast::TransactionControl rollback(Parser& p) {
  skip_noise_word(p);
  if (p.accept("to")) return {.kind = ControlKind::kRollbackTo, .savepoint = savepoint_name(p)};
  return {.kind = ControlKind::kRollback, .chain = chain_clause(p)};
}

ast::TransactionControl savepoint(Parser& p) {
  return {.kind = ControlKind::kSavepoint, .savepoint = name(p)};
}

ast::TransactionControl release(Parser& p) {
  return {.kind = ControlKind::kRelease, .savepoint = savepoint_name(p)};
}

}  // namespace sw::grammar
