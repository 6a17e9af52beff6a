// SET, RESET and SHOW.
#include <array>

#include "engine/access/identity.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "engine/settings/setting_text.h"
#include "system_views/search_names.h"
#include "types/quoting.h"

namespace sw {
namespace {

// The items of `SET name = a, b` as one value.
std::string join_setting_items(const ast::Set& set, const SessionSettings& settings) {
  if (set.kind == ast::Set::Kind::kCurrent) {
    if (std::optional<std::string> current = settings.show(set.name)) return std::move(*current);
    throw unrecognized_setting(set.name);
  }
  const Setting* setting = find_setting(set.name);
  const std::string_view name = setting == nullptr ? set.name : setting->name;
  const bool lists_names = name == "search_path";
  if (set.values.size() > 1 && !lists_names && name != "DateStyle") {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("SET {} takes only one argument", set.name));
  }
  std::string value;
  for (const std::string& item : set.values) {
    if (!value.empty()) value += ", ";
    value += lists_names ? quote_identifier(item) : item;
  }
  return value;
}

Identity identity_after(SessionState& session, const Setting& setting,
                        std::optional<std::string_view> value) {
  if (session.settings.values().is_confined) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("cannot set parameter \"{}\" within security-restricted operation",
                               setting.name));
  }
  const SettingValues& defaults = session.settings.defaults();
  // It needs no permission to go back, even to a role that has been renamed since.
  if (!value && setting.name == "session_authorization") return defaults;
  return change_identity(session.settings.values(), setting, value.value_or(defaults.role),
                         session.catalog.authenticated_role(), *session.catalog.latest());
}

void check_session_may_set(SessionState& session, const Setting& setting) {
  session.catalog.latest();
  check_may_set(setting, session.catalog.is_superuser());
}

// So that a later change of the search path does not change what it means.
std::string qualified_configuration_name(SessionState& session, std::string_view name) {
  try {
    const ObjectPtr found = require_search_object(session.catalog, type_oid::kRegconfig, name);
    return qualified_name_of(*session.catalog.snapshot(), *found);
  } catch (const SqlError& error) {
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("invalid value for parameter \"default_text_search_config\": \"{}\"", name))
        .detail(error.what());
  }
}

void show_all_settings(const UtilityCall& call) {
  for (const Setting& setting : all_settings()) {
    const std::string value = setting.show(call.session.settings.values());
    call.rows.add_row(std::array{Value::from_bytes(setting.name), Value::from_bytes(value),
                                 Value::from_bytes(setting.description)});
  }
}

}  // namespace

void change_setting(SessionState& session, std::string_view name,
                    std::optional<std::string_view> value, SettingLifetime lifetime) {
  const Setting* setting = find_setting(name);
  if (setting != nullptr && is_identity_setting(*setting)) {
    session.settings.set_identity(identity_after(session, *setting, value), lifetime);
    return;
  }
  if (setting != nullptr) check_session_may_set(session, *setting);
  if (setting != nullptr && value && setting->name == "default_text_search_config") {
    session.settings.set(name, qualified_configuration_name(session, *value), lifetime);
    return;
  }
  if (setting == nullptr || setting->scope != SettingScope::kTransaction) {
    session.settings.set(name, value, lifetime);
    return;
  }
  SettingValues changed = session.settings.values();
  setting->assign(changed, value ? std::string(*value) : setting->show(SettingValues()));
  session.block.set_mode(changed);
}

std::pair<std::string, std::string> check_setting(SessionState& session, const ast::Set& set) {
  const Setting* setting = find_setting(set.name);
  std::string value = join_setting_items(set, session.settings);
  if (setting != nullptr) check_session_may_set(session, *setting);
  if (set.kind == ast::Set::Kind::kValue) {
    if (setting != nullptr && is_identity_setting(*setting)) {
      identity_after(session, *setting, value);
    } else {
      SettingValues scratch = session.settings.values();
      assign_setting(scratch, set.name, value, SettingScope::kSession);
    }
  }
  return {setting == nullptr ? lower_case(set.name) : std::string(setting->name), std::move(value)};
}

std::string run_control(const ast::Set& set, const UtilityCall& call) {
  using Kind = ast::Set::Kind;
  SessionState& session = call.session;
  if (set.local) session.block.warn_unless_block("SET LOCAL");
  const auto lifetime = set.local ? SettingLifetime::kTransaction : SettingLifetime::kSession;

  if (set.kind == Kind::kResetAll) {
    session.settings.reset_all();
  } else if (set.kind == Kind::kValue || set.kind == Kind::kCurrent) {
    change_setting(session, set.name, join_setting_items(set, session.settings), lifetime);
  } else {
    change_setting(session, set.name, std::nullopt, lifetime);
  }
  return set.kind == Kind::kReset || set.kind == Kind::kResetAll ? "RESET" : "SET";
}

ResultColumns describe_control(const ast::Show& show, SessionState& session) {
  if (show.name == "all") return text_columns({"name", "setting", "description"});
  if (const Setting* setting = find_setting(show.name)) return text_columns({setting->name});
  if (!session.settings.show(show.name)) throw unrecognized_setting(show.name);
  return text_columns({show.name});
}

std::string run_control(const ast::Show& show, const UtilityCall& call) {
  if (show.name == "all") {
    show_all_settings(call);
  } else {
    const std::optional<std::string> value = call.session.settings.show(show.name);
    if (!value) throw unrecognized_setting(show.name);
    call.rows.add_row(std::array{Value::from_bytes(*value)});
  }
  return "SHOW";
}

}  // namespace sw
