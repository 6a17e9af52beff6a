#include "engine/routines/routine_settings.h"

#include "base/scope_exit.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"

namespace sw {

RoutineSettings::RoutineSettings(SessionState& session, RoutinePtr routine)
    : settings_(session.settings), routine_(std::move(routine)), before_(settings_.mark()) {
  ScopeExit on_failure([this] { settings_.rollback_to(before_); });
  enter(session);
  on_failure.dismiss();
  entered_ = settings_.mark();
}

RoutineSettings::~RoutineSettings() {
  if (!has_left_) settings_.rollback_to(before_);
}

void RoutineSettings::enter(SessionState& session) {
  if (routine_->is_security_definer) {
    Identity identity = settings_.values();
    identity.current_role = routine_->owner;
    identity.is_confined = true;
    settings_.set_identity(identity, SettingLifetime::kTransaction);
  }
  for (const LoginSetting& setting : routine_->settings) {
    change_setting(session, setting.name, setting.value, SettingLifetime::kTransaction);
  }
}

void RoutineSettings::leave() {
  const SessionSettings::Mark now = settings_.mark();
  if (now.current == entered_.current) return;

  const Identity& outside = *before_.current;
  const Identity& inside = *entered_.current;
  if (inside.current_role != outside.current_role || inside.is_confined != outside.is_confined) {
    settings_.set_identity(outside, SettingLifetime::kTransaction);
  }
  for (const LoginSetting& setting : routine_->settings)
    settings_.undo_local(setting.name, before_);
  has_left_ = true;
}

}  // namespace sw
