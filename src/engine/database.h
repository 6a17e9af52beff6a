// An open data folder, which sessions share. Thread-safe.
#pragma once

#include <memory>
#include <string>

#include "engine/settings/setting_values.h"

namespace sw {

class AutoAnalyzer;
class Catalog;
class FileSystem;
class FunctionRegistry;
class NotificationHub;
class PlanCache;
class SessionRegistry;
class Storage;
class TableStore;
class TransactionManager;

class Database {
 public:
  // With kNone nothing happens unless a caller asks for it: no upgrade, checkpoint, cleanup or
  // analysis.
  enum class Background { kThreads, kNone };

  // Creates the folder on first use, and otherwise recovers and upgrades it. Throws if it is in
  // use. `log`, which may be null, hears of recovery, of background failures and of slow
  // statements.
  Database(FileSystem& files, const std::string& directory, SettingValues settings, NoticeSink* log,
           Background background = Background::kThreads);
  // Without shut_down() it writes nothing more, as if the process had died.
  // Requires: no session is open.
  ~Database();

  // Writes everything out, so that the next start has nothing to replay.
  // Requires: no session is open, or will be.
  void shut_down();

  // What each session starts with.
  const SettingValues& settings() const { return settings_; }
  void log(Severity severity, const Diagnostic& diagnostic) const;
  // For what the folder's owner must act on. Without a log, it goes to standard error.
  void warn(const Diagnostic& diagnostic) const;

  FileSystem& files() const { return files_; }
  const std::string& directory() const { return directory_; }
  Storage& storage() const { return *storage_; }
  TransactionManager& transactions() const { return *transactions_; }
  Catalog& catalog() const { return *catalog_; }
  PlanCache& plans() const { return *plans_; }
  const FunctionRegistry& functions() const { return *functions_; }
  SessionRegistry& sessions() const { return *sessions_; }
  NotificationHub& notifications() const { return *notifications_; }

 private:
  void recover();
  void stop_background_work();

  FileSystem& files_;
  const std::string directory_;
  const SettingValues settings_;
  NoticeSink* log_;
  std::unique_ptr<FunctionRegistry> functions_;
  std::unique_ptr<SessionRegistry> sessions_;
  std::unique_ptr<NotificationHub> notifications_;
  std::unique_ptr<Storage> storage_;
  std::unique_ptr<TransactionManager> transactions_;
  std::unique_ptr<TableStore> tables_;
  std::unique_ptr<Catalog> catalog_;
  std::unique_ptr<PlanCache> plans_;
  // Null without background threads.
  std::unique_ptr<AutoAnalyzer> analyzer_;
};

}  // namespace sw
