// DISCARD, with which a connection pool makes a session as good as new.
#include "commands/commands.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"

namespace sw {
namespace {

void discard_temporary(SessionState& session) {
  if (session.catalog.temporary_schema() != kNoOid) drop_temporary_relations(session.catalog);
}

void discard_all(SessionState& session) {
  if (session.block.has_company()) {
    throw SqlError(SqlState::kActiveSqlTransaction,
                   "DISCARD ALL cannot run inside a transaction block");
  }
  session.portals.close_named();
  session.prepared.clear();
  session.settings.reset_all();
  session.settings.set_identity(session.settings.defaults(), SettingLifetime::kSession);
  session.notifications.unlisten("");
  session.services.advisory_locks().unlock_all();
  session.catalog.forget_sequence_values();
  discard_temporary(session);
}

}  // namespace

std::string run_control(const ast::Discard& discard, const UtilityCall& call) {
  using Kind = ast::Discard::Kind;
  switch (discard.kind) {
    case Kind::kPlans:
      call.session.cache.discard();
      return "DISCARD PLANS";
    case Kind::kSequences:
      call.session.catalog.forget_sequence_values();
      return "DISCARD SEQUENCES";
    case Kind::kTemporary:
      discard_temporary(call.session);
      return "DISCARD TEMP";
    case Kind::kAll:
      break;
  }
  discard_all(call.session);
  return "DISCARD ALL";
}

}  // namespace sw
