// One session's settings, which follow its transactions: a rollback undoes SET, and the end of the
// transaction undoes SET LOCAL. For the session's thread only.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "engine/settings/setting.h"

namespace sw {

enum class SettingLifetime { kSession, kTransaction };

class SessionSettings {
 public:
  // What a savepoint remembers. Marks share unchanged values, so taking one copies none.
  struct Mark {
    std::shared_ptr<const SettingValues> current;
    std::shared_ptr<const SettingValues> after_commit;
  };

  // RESET returns to `defaults`.
  explicit SessionSettings(SettingValues defaults);

  // The same object throughout the session.
  const SettingValues& values() const { return values_; }
  const SettingValues& defaults() const { return *defaults_; }
  // Rises whenever a value may have changed, those of the transaction's mode aside.
  std::uint64_t version() const { return version_; }
  // Differs between any two states in which one text may get different plans.
  const std::string& plan_key() const { return plan_key_; }

  // As SHOW prints it. Nullopt if there is no such setting.
  std::optional<std::string> show(std::string_view name) const;
  // Without a value, resets it. Requires: its scope is not SettingScope::kTransaction.
  void set(std::string_view name, std::optional<std::string_view> value, SettingLifetime lifetime);
  void set_identity(const Identity& identity, SettingLifetime lifetime);
  // Gives a setting the value that it had at `mark`, unless a SET has since given it a lasting one.
  void undo_local(std::string_view name, const Mark& mark);
  // But for the identity.
  void reset_all();
  // `observer`, which must not throw, is called now and after each change, rollbacks included.
  void observe(std::function<void(const SettingValues&)> observer);

  // TransactionBlock looks after this; nothing here rolls it back.
  TransactionMode& transaction_mode() { return values_; }

  Mark mark() const { return state_; }
  void rollback_to(const Mark& mark);
  void commit() {
    if (state_.current != committed_) settle_on(state_.after_commit);
  }
  void rollback() {
    if (state_.current != committed_) settle_on(committed_);
  }

 private:
  void settle_on(std::shared_ptr<const SettingValues> values);
  // The state in which `change` has been made.
  Mark changed(FunctionRef<void(SettingValues&)> change, SettingLifetime lifetime) const;

  std::shared_ptr<const SettingValues> defaults_;
  std::shared_ptr<const SettingValues> committed_;
  Mark state_;
  SettingValues values_;
  std::string plan_key_;
  std::uint64_t version_ = 1;
  std::function<void(const SettingValues&)> observer_;
};

}  // namespace sw
