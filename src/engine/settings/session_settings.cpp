#include "engine/settings/session_settings.h"

#include "base/bytes.h"
#include "base/shortage.h"
#include "engine/access/identity.h"
#include "engine/settings/setting_text.h"

namespace sw {
namespace {

std::string plan_key_of(const SettingValues& settings) {
  std::uint16_t switches = 0;
  for (const bool is_on :
       {settings.enable_seqscan, settings.enable_indexscan, settings.enable_indexonlyscan,
        settings.enable_bitmapscan, settings.enable_tidscan, settings.enable_sort,
        settings.enable_hashagg, settings.enable_hashjoin, settings.enable_mergejoin,
        settings.enable_nestloop}) {
    switches = static_cast<std::uint16_t>(switches * 2 + (is_on ? 1 : 0));
  }
  std::string key;
  ByteWriter out(key);
  out.fixed(switches);
  // It decides which schemas of the search path count.
  out.fixed(settings.current_role);
  out.varint(settings.work_mem_bytes / kKiB);
  out.sized(settings.search_path);
  out.sized(settings.time_zone);
  out.fixed(settings.date_order);
  out.fixed(settings.interval_style);
  return key;
}

std::optional<std::string> show_in(const SettingValues& values, std::string_view name) {
  if (const Setting* setting = find_setting(name)) return setting->show(values);
  const auto custom = values.text_values.find(lower_case(name));
  if (custom == values.text_values.end()) return std::nullopt;
  return custom->second;
}

std::shared_ptr<const SettingValues> changed_copy(const SettingValues& before,
                                                  FunctionRef<void(SettingValues&)> change) {
  auto after = std::make_shared<SettingValues>(before);
  change(*after);
  return after;
}

}  // namespace

SessionSettings::SessionSettings(SettingValues defaults)
    : defaults_(std::make_shared<const SettingValues>(std::move(defaults))),
      committed_(defaults_),
      state_{defaults_, defaults_},
      values_(*defaults_),
      plan_key_(plan_key_of(values_)) {}

std::optional<std::string> SessionSettings::show(std::string_view name) const {
  return show_in(values_, name);
}

void SessionSettings::set(std::string_view name, std::optional<std::string_view> value,
                          SettingLifetime lifetime) {
  const std::string text = value ? std::string(*value) : show_in(*defaults_, name).value_or("");
  Mark next = changed(
      [&](SettingValues& values) { assign_setting(values, name, text, SettingScope::kSession); },
      lifetime);
  if (lifetime == SettingLifetime::kTransaction && is_custom_setting_name(name) && !show(name)) {
    // As in PostgreSQL, an invented setting stays known, with an empty value.
    next.after_commit = changed_copy(*state_.after_commit, [&](SettingValues& values) {
      assign_setting(values, name, "", SettingScope::kSession);
    });
  }
  rollback_to(next);
}

void SessionSettings::set_identity(const Identity& identity, SettingLifetime lifetime) {
  rollback_to(changed([&](Identity& values) { values = identity; }, lifetime));
}

void SessionSettings::undo_local(std::string_view name, const Mark& mark) {
  const Setting* setting = find_setting(name);
  if (setting != nullptr &&
      (is_identity_setting(*setting) || setting->scope == SettingScope::kTransaction))
    return;
  const bool is_set_for_good = show_in(*state_.after_commit, name).value_or("") !=
                               show_in(*mark.after_commit, name).value_or("");
  if (!is_set_for_good)
    set(name, show_in(*mark.current, name).value_or(""), SettingLifetime::kTransaction);
}

void SessionSettings::reset_all() {
  const auto reset = [&](SettingValues& values) {
    SettingValues fresh = *defaults_;
    static_cast<Identity&>(fresh) = values;
    for (const auto& [name, value] : values.text_values) {
      if (is_custom_setting_name(name)) fresh.text_values.try_emplace(name);
    }
    values = std::move(fresh);
  };
  rollback_to(changed(reset, SettingLifetime::kSession));
}

void SessionSettings::observe(std::function<void(const SettingValues&)> observer) {
  observer_ = std::move(observer);
  observer_(values_);
}

void SessionSettings::rollback_to(const Mark& mark) {
  if (mark.current != state_.current) {
    const TransactionMode mode = transaction_mode();
    // Commits and rollbacks come here, and a half-made copy would be neither state.
    despite_shortage([&] {
      values_ = *mark.current;
      transaction_mode() = mode;
      plan_key_ = plan_key_of(values_);
    });
    ++version_;
    if (observer_) observer_(values_);
  }
  state_ = mark;
}

void SessionSettings::settle_on(std::shared_ptr<const SettingValues> values) {
  committed_ = std::move(values);
  rollback_to({committed_, committed_});
}

SessionSettings::Mark SessionSettings::changed(FunctionRef<void(SettingValues&)> change,
                                               SettingLifetime lifetime) const {
  Mark next{changed_copy(*state_.current, change), state_.after_commit};
  if (lifetime == SettingLifetime::kSession) {
    const bool has_local_values = state_.current != state_.after_commit;
    next.after_commit =
        has_local_values ? changed_copy(*state_.after_commit, change) : next.current;
  }
  return next;
}

}  // namespace sw
