#include "engine/control/control_statements.h"

#include <set>

#include "base/scope_exit.h"
#include "commands/commands.h"
#include "commands/inner_query.h"
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "rewrite/view_expansion.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

class ForwardingSink final : public RowSink {
 public:
  explicit ForwardingSink(FunctionRef<void(Row)> consume) : consume_(consume) {}
  void add_row(Row row) override { consume_(row); }

 private:
  FunctionRef<void(Row)> consume_;
};

class CommandQuery final : public InnerQuery {
 public:
  CommandQuery(SessionState& session, SharedQuery query, Row arguments, QueryAuthor author)
      : session_(session), query_(std::move(query)), arguments_(arguments) {
    // A run checks these too, but by then the command has acted, and it may never run the query.
    if (author == QueryAuthor::kUser) {
      check_privileges(session.catalog, query_->bound().privileges);
    } else {
      query_->waive_privileges();
    }
    check_may_run(session, *query_);
  }

  const BoundStatement& bound() const override { return query_->bound(); }

  std::uint64_t run(Snapshot::Age age, FunctionRef<void(Row)> consume) override {
    ForwardingSink sink(consume);
    return session_.runner.run_query(query_, arguments_, sink, age);
  }

 private:
  SessionState& session_;
  SharedQuery query_;
  Row arguments_;
};

class CommandServices : public SessionControl {
 public:
  explicit CommandServices(const UtilityCall& call) : call_(call), session_(call.session) {}

  std::pair<std::string, std::string> check_setting(const ast::Set& setting) override {
    return sw::check_setting(session_, setting);
  }

  void check_body(const std::shared_ptr<const RoutineEntry>& routine) override {
    session_.routines.check_body(routine);
  }

  FrameStack& frames() override { return session_.runner.frames(); }

  std::unique_ptr<InnerQuery> bind(const ast::Statement& query, QueryAuthor author) override {
    // The one query that may have parameters was bound with its statement, to find their types.
    if (const SharedQuery& own = call_.statement->query(); own && author == QueryAuthor::kUser) {
      return std::make_unique<CommandQuery>(session_, own, call_.arguments, author);
    }
    return std::make_unique<CommandQuery>(session_, bind_query(session_, query, {}), Row(), author);
  }

  std::unique_ptr<InnerQuery> bind(const ViewEntry& view) override {
    SharedQuery query =
        bind_query(session_, *parse_view_query(view.query.outline), {.outline_of = &view});
    return std::make_unique<CommandQuery>(session_, std::move(query), Row(), QueryAuthor::kUser);
  }

  void run_as(Oid role, FunctionRef<void()> work) override {
    SessionSettings& settings = session_.settings;
    const SessionSettings::Mark before = settings.mark();
    const ScopeExit restore([&] { settings.rollback_to(before); });
    Identity identity = settings.values();
    identity.current_role = role;
    identity.is_confined = true;
    settings.set_identity(identity, SettingLifetime::kTransaction);
    const std::uint64_t portals = session_.portals.mark();
    const std::set<Oid> temporary = temporary_objects();
    const std::size_t events = session_.deferred_checks.trigger_event_count();
    work();
    // Each would outlast the work, and let the role's code run later as the session's user.
    session_.portals.close_since(portals);
    if (session_.deferred_checks.trigger_event_count() > events) {
      throw SqlError(SqlState::kInsufficientPrivilege,
                     "cannot fire deferred trigger within security-restricted operation");
    }
    if (temporary_objects() != temporary) {
      throw SqlError(SqlState::kInsufficientPrivilege,
                     "cannot create temporary table within security-restricted operation");
    }
  }

  void terminate_sessions(Oid database) override {
    SessionRegistry& registry = session_.database.sessions();
    std::vector<std::int32_t> pids;
    for (const SessionActivity& other : registry.sessions()) {
      if (other.database != database || other.pid == session_.txn.pid()) continue;
      check_may_signal(session_, other.pid, "terminate");
      pids.push_back(other.pid);
    }
    for (const std::int32_t pid : pids) registry.terminate(pid);
  }

 private:
  std::set<Oid> temporary_objects() const {
    CatalogSession& catalog = session_.catalog;
    std::set<Oid> oids;
    for (const ObjectPtr& object : catalog.latest()->dependents_of(catalog.temporary_schema())) {
      oids.insert(object->oid);
    }
    return oids;
  }

  const UtilityCall& call_;
  SessionState& session_;
};

std::string run_as_command(const UtilityCall& call) {
  SessionState& session = call.session;
  const EvalContext eval = session.eval_context();
  CommandServices services(call);
  CommandContext context{.catalog = session.catalog,
                         .eval = eval,
                         .notices = session,
                         .text = *call.statement->text(),
                         .copy_stream = session.client.copy_stream(),
                         .in_transaction_block = session.block.has_company(),
                         .is_read_only = session.settings.values().transaction_read_only,
                         .deferred_checks = &session.deferred_checks,
                         .session = &services};
  return run_command(*call.statement->syntax(), context);
}

}  // namespace

std::string run_utility(const UtilityCall& call) {
  const auto run = [&](const auto& node) {
    if constexpr (requires { run_control(node, call); }) {
      return run_control(node, call);
    } else {
      return run_as_command(call);
    }
  };
  return std::visit(run, call.statement->syntax()->node);
}

ResultColumns describe_utility(SessionState& session, const ast::Statement& statement) {
  const auto describe = [&](const auto& node) -> ResultColumns {
    if constexpr (requires { describe_control(node, session); }) {
      return describe_control(node, session);
    } else {
      return nullptr;
    }
  };
  return std::visit(describe, statement.node);
}

ResultColumns text_columns(std::initializer_list<std::string_view> names) {
  auto columns = std::make_shared<std::vector<ResultColumn>>();
  for (const std::string_view name : names) {
    columns->push_back({.name = std::string(name), .type = {text_type()}});
  }
  return columns;
}

}  // namespace sw
