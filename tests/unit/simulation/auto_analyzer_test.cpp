#include "commands/maintenance/auto_analyzer.h"

#include <gmock/gmock.h>

#include "engine/database.h"
#include "support/engine/sql_session.h"
#include "support/paused_thread.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

TEST(AutoAnalysis, ItsSnapshotKeepsNoRowFromAVacuum) {
  SimulatedFileSystem files;
  Database database(files, "db", {}, nullptr, Database::Background::kNone);
  AutoAnalyzer analyzer(database.catalog(), database.transactions(), database.settings(), nullptr);
  SqlSession session(database);
  session.run("CREATE TABLE t (id int); INSERT INTO t SELECT generate_series(1, 1000)");

  PausedThread analysis("analyzer.sampling", [&] { analyzer.run_round(); });
  session.run("DELETE FROM t");
  PausedThread vacuum("vacuum.waiting", [&] { session.run("VACUUM t"); });
  analysis.finish();
  vacuum.finish();
  EXPECT_EQ(session.value_of("SELECT pg_relation_size('t')"), "0");
}

}  // namespace
}  // namespace sw::test
