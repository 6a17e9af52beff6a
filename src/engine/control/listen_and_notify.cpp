// LISTEN, UNLISTEN and NOTIFY.
#include "engine/control/control_statements.h"
#include "engine/session_state.h"

namespace sw {

std::string run_control(const ast::Listen& listen, const UtilityCall& call) {
  if (!call.session.client.takes_notifications()) throw unsupported("LISTEN without a server");
  call.session.notifications.listen(listen.channel);
  return "LISTEN";
}

std::string run_control(const ast::Unlisten& unlisten, const UtilityCall& call) {
  call.session.notifications.unlisten(unlisten.channel);
  return "UNLISTEN";
}

std::string run_control(const ast::Notify& notify, const UtilityCall& call) {
  call.session.notifications.notify(notify.channel, notify.payload);
  return "NOTIFY";
}

}  // namespace sw
