#include "engine/database.h"

#include <cstdio>

#include "base/scope_exit.h"
#include "catalog/catalog.h"
#include "commands/maintenance/auto_analyzer.h"
#include "engine/functions/session_functions.h"
#include "engine/functions/sharing_functions.h"
#include "engine/functions/storage_functions.h"
#include "engine/notifications/notification_hub.h"
#include "engine/session_registry.h"
#include "engine/statements/plan_cache.h"
#include "engine/upgrade.h"
#include "expr/function_registry.h"
#include "storage/storage.h"
#include "system_views/system_views.h"
#include "table/table_store.h"
#include "txn/transaction_manager.h"

namespace sw {

Database::Database(FileSystem& files, const std::string& directory, SettingValues settings,
                   NoticeSink* log, Background background)
    : files_(files),
      directory_(directory),
      settings_(std::move(settings)),
      log_(log),
      functions_(std::make_unique<FunctionRegistry>()),
      sessions_(std::make_unique<SessionRegistry>(settings_)),
      notifications_(std::make_unique<NotificationHub>(settings_.max_notify_queue_size_bytes)),
      storage_(std::make_unique<Storage>(files, directory, settings_, log)),
      transactions_(std::make_unique<TransactionManager>(
          *storage_, settings_.max_connections + TableStore::kBackgroundSlots +
                         AutoAnalyzer::kBackgroundSlots)),
      tables_(std::make_unique<TableStore>(*storage_, *transactions_, settings_, log)),
      catalog_(std::make_unique<Catalog>(*storage_, *tables_, *functions_, *sessions_)),
      plans_(std::make_unique<PlanCache>(settings_.shared_plan_cache_size_bytes)) {
  register_catalog_functions(*functions_);
  register_session_functions(*functions_);
  register_sharing_functions(*functions_);
  register_storage_functions(*functions_);

  ScopeExit on_failure([this] { stop_background_work(); });
  recover();
  if (background == Background::kThreads) {
    upgrade_folder(*this);
    warn_of_invalid_indexes(*this);
    storage_->start();
    tables_->start_cleanup();
    analyzer_ = std::make_unique<AutoAnalyzer>(*catalog_, *transactions_, settings_, log);
    analyzer_->start();
  }
  on_failure.dismiss();
}

Database::~Database() { stop_background_work(); }

void Database::shut_down() {
  analyzer_.reset();
  tables_->stop_cleanup();
  storage_->shut_down();
}

void Database::log(Severity severity, const Diagnostic& diagnostic) const {
  if (log_ != nullptr) log_->notice(severity, diagnostic);
}

void Database::warn(const Diagnostic& diagnostic) const {
  log(Severity::kWarning, diagnostic);
  if (log_ != nullptr) return;
  std::string text = fmt::format("WARNING:  {}\n", diagnostic.message);
  if (!diagnostic.detail.empty()) text += fmt::format("DETAIL:  {}\n", diagnostic.detail);
  if (!diagnostic.hint.empty()) text += fmt::format("HINT:  {}\n", diagnostic.hint);
  std::fputs(text.c_str(), stderr);
}

void Database::recover() {
  RedoRegistry redo;
  TableStore::register_redo(redo);
  storage_->recover(redo);
  transactions_->finish_recovery();

  Interrupt interrupt;
  Transaction txn(*transactions_, interrupt, settings_, /*pid=*/0);
  catalog_->open(txn, system_relations());
}

void Database::stop_background_work() {
  analyzer_.reset();
  tables_->stop_cleanup();
  storage_->stop();
}

}  // namespace sw
