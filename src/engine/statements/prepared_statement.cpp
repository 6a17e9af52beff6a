#include "engine/statements/prepared_statement.h"

#include <algorithm>
#include <utility>

#include "base/injection.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "parser/ast/statement.h"
#include "parser/parser.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr SqlState kInvalidSqlStatementName = sql_state("26000");
constexpr SqlState kDuplicatePreparedStatement = sql_state("42P05");

// Null if there is none. A CALL is bound as a query is, though it has no plan.
const ast::Statement* query_within(const ast::Statement& statement) {
  if (statement.as<ast::CallProcedure>() != nullptr) return &statement;
  const ast::Statement* inner = &statement;
  if (const auto* explain = statement.as<ast::Explain>()) inner = explain->statement.get();
  if (const auto* cursor = statement.as<ast::DeclareCursor>()) inner = cursor->query.get();
  if (const auto* create = statement.as<ast::CreateTableAs>()) inner = create->query.get();
  return is_bindable(*inner) ? inner : nullptr;
}

bool ends_failure(const ast::Statement& statement) {
  using Kind = ast::TransactionControl::Kind;
  const auto* control = statement.as<ast::TransactionControl>();
  if (control == nullptr) return false;
  return control->kind == Kind::kCommit || control->kind == Kind::kRollback ||
         control->kind == Kind::kRollbackTo;
}

ResultColumns columns_of(const SharedQuery& query) {
  if (!query->bound().returns_rows) return nullptr;
  return {query, &query->bound().result_columns};
}

bool look_alike(const ResultColumn& left, const ResultColumn& right) {
  return left.name == right.name && left.type == right.type;
}

// Null if it is to be inferred.
const Type* declared_type(SessionState& session, Oid oid) {
  if (oid == kNoOid || oid == type_oid::kUnknown) return nullptr;
  if (const Type* type = find_builtin_type(oid)) return type;
  if (const Type* type = session.catalog.find_type(oid)) return type;
  throw unsupported(fmt::format("a parameter of the type with OID {}", oid));
}

SharedStatement parse_for_reuse(SessionState& session, std::string_view text,
                                std::span<const Oid> parameter_types) {
  const SourceText source = std::make_shared<const std::string>(text);
  SourceText outer_source = std::exchange(session.error_source, source);
  injection_point("session.parse");
  const std::vector<ast::StatementPtr> statements = parse(*source);
  if (statements.size() > 1) {
    throw SqlError(SqlState::kSyntaxError,
                   "cannot insert multiple commands into a prepared statement");
  }
  std::vector<const Type*> types;
  for (const Oid oid : parameter_types) types.push_back(declared_type(session, oid));
  auto statement = std::make_shared<PreparedStatement>(
      session, source, statements.empty() ? nullptr : statements.front(),
      BindOptions{.parameter_types = types, .allows_parameters = true});
  session.error_source = std::move(outer_source);
  return statement;
}

}  // namespace

void check_same_columns(const ResultColumns& expected, const ResultColumns& actual) {
  if (expected == actual) return;
  if (expected && actual && std::ranges::equal(*expected, *actual, look_alike)) return;
  // By this name JDBC, asyncpg and Rails know to prepare the statement again.
  throw SqlError(SqlState::kFeatureNotSupported, "cached plan must not change result type")
      .routine("RevalidateCachedQuery");
}

PreparedStatement::PreparedStatement(SessionState& session, SourceText text,
                                     ast::StatementPtr syntax, const BindOptions& options)
    : text_(std::move(text)),
      syntax_(std::move(syntax)),
      parameter_types_(options.parameter_types.begin(), options.parameter_types.end()) {
  std::ranges::replace(parameter_types_, nullptr, text_type());
  if (syntax_ == nullptr) return;

  check_is_allowed(session);
  if (const auto* rejected = syntax_->as<ast::Rejected>()) throw rejected->error;
  if (const ast::Statement* query = query_within(*syntax_)) {
    is_query_ = is_bindable(*syntax_);
    BindOptions own = options;
    own.is_for_cursor |= syntax_->as<ast::DeclareCursor>() != nullptr;
    query_ = bind_query(session, *query, own);
    parameter_types_ = query_->bound().parameter_types;
  }
}

PreparedStatement::PreparedStatement(SourceText text, ast::StatementPtr syntax,
                                     std::shared_ptr<PlanSource> source)
    : text_(std::move(text)),
      syntax_(std::move(syntax)),
      is_query_(true),
      parameter_types_(source->bound().parameter_types),
      query_(std::make_shared<ReusableQuery>(std::move(source))) {}

void PreparedStatement::check_is_allowed(const SessionState& session) const {
  if (session.block.is_failed() && syntax_ != nullptr && !ends_failure(*syntax_)) {
    session.block.check_not_failed();
  }
}

bool PreparedStatement::revalidate(SessionState& session) const {
  check_is_allowed(session);
  return query_ == nullptr || query_->revalidate(session);
}

void PreparedStatement::refresh(SessionState& session) {
  if (revalidate(session) || keep_literals(session)) return;
  SharedQuery query = bind_again(session);
  if (is_query_) check_same_columns(columns_of(query_), columns_of(query));
  query_ = std::move(query);
  was_bound_again_ = true;
}

bool PreparedStatement::keep_literals(SessionState& session) {
  const PlanSource& source = *query_->source();
  if (source.bound().is_cacheable || !source.resolves_names_as(session)) return false;
  auto query = std::make_shared<ReusableQuery>(std::make_shared<PlanSource>(session, source));
  if (!query->revalidate(session)) return false;
  query_ = std::move(query);
  return true;
}

SharedQuery PreparedStatement::bind_again(SessionState& session) const {
  // Every session that has prepared it comes here after the same DDL, and only one need bind it.
  if (is_whole_text_ && is_query_ && query_->bound().is_cacheable) {
    std::vector<Oid> types;
    for (const Type* type : parameter_types_) types.push_back(type->oid());
    return prepare_text(session, *text_, types)->query();
  }
  SourceText outer_source = std::exchange(session.error_source, text_);
  SharedQuery query = bind_query(session, *query_within(*syntax_),
                                 {.parameter_types = parameter_types_,
                                  .allows_parameters = true,
                                  .is_for_cursor = syntax_->as<ast::DeclareCursor>() != nullptr});
  session.error_source = std::move(outer_source);
  return query;
}

ResultColumns PreparedStatement::result_columns(SessionState& session) const {
  if (syntax_ == nullptr) return nullptr;
  return is_query_ || syntax_->as<ast::CallProcedure>() ? columns_of(query_)
                                                        : describe_utility(session, *syntax_);
}

SharedStatement prepare_text(SessionState& session, std::string_view text,
                             std::span<const Oid> parameter_types) {
  SharedStatement statement = session.cache.find_exact(text, parameter_types);
  if (statement == nullptr) {
    statement = parse_for_reuse(session, text, parameter_types);
    session.cache.add_exact(text, parameter_types, statement);
  }
  statement->mark_whole_text();
  return statement;
}

void PreparedStatements::add(std::string_view name, SharedStatement statement) {
  if (name.empty()) {
    unnamed_ = std::move(statement);
  } else if (!named_.emplace(name, std::move(statement)).second) {
    throw SqlError(kDuplicatePreparedStatement,
                   fmt::format("prepared statement \"{}\" already exists", name));
  }
}

const SharedStatement& PreparedStatements::get(std::string_view name) const {
  if (name.empty()) {
    if (unnamed_ != nullptr) return unnamed_;
    throw SqlError(kInvalidSqlStatementName, "unnamed prepared statement does not exist");
  }
  const auto found = named_.find(name);
  if (found != named_.end()) return found->second;
  throw SqlError(kInvalidSqlStatementName,
                 fmt::format("prepared statement \"{}\" does not exist", name));
}

std::vector<StatementDescription> PreparedStatements::describe() const {
  std::vector<StatementDescription> statements;
  for (const auto& [name, statement] : named_) {
    statements.push_back({.name = name, .text = *statement->text()});
    for (const Type* type : statement->parameter_types()) {
      statements.back().parameter_types.push_back(type->oid());
    }
  }
  std::ranges::sort(statements, {}, &StatementDescription::name);
  return statements;
}

void PreparedStatements::remove(std::string_view name) {
  if (name.empty()) {
    unnamed_.reset();
  } else if (const auto found = named_.find(name); found != named_.end()) {
    named_.erase(found);
  }
}

}  // namespace sw
