// Cuts the power at each operation of a build whose index is too large to go into the log. The
// random workload's indexes seldom are.
#include <optional>

#include <gmock/gmock.h>

#include "engine/integrity_check.h"
#include "storage/page.h"
#include "support/engine/sql_session.h"
#include "support/environment.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

class LargeBuild : public testing::TestWithParam<const char*> {
 protected:
  // More than BulkWriter logs.
  static constexpr std::size_t kLeastIndexBytes = 9 * kPageBytes;

  LargeBuild() {
    reopen();
    run("CREATE TABLE notes AS SELECT n, md5(n::text) AS title FROM generate_series(1, 12000) n");
    run("CHECKPOINT");
  }

  void reopen() { database.emplace(files, "db", settings, nullptr, Database::Background::kNone); }
  TextRows run(const std::string& sql) { return SqlSession(*database).run(sql); }

  SimulatedFileSystem files;
  SettingValues settings;
  std::optional<Database> database;
};

TEST_P(LargeBuild, IsWholeOrAbsentAfterACrashAtAnyPoint) {
  const std::size_t file_count = files.list("db/data").size();
  bool was_acknowledged = false;
  for (std::uint64_t cut = 0; !was_acknowledged; cut += fault_stride()) {
    SCOPED_TRACE(fmt::format("operation {}", cut));
    files.cut_power_after(cut);
    run(fmt::format("CREATE INDEX built ON notes USING {}", GetParam()));
    was_acknowledged = !files.is_power_cut();
    database.reset();
    files.crash(cut);
    reopen();

    const TextRows sizes =
        run("SELECT pg_relation_size(oid) FROM pg_class WHERE relname = 'built'");
    ASSERT_EQ(files.list("db/data").size(), file_count + sizes.size());
    if (sizes.empty()) {
      ASSERT_FALSE(was_acknowledged);
      continue;
    }
    ASSERT_GE(std::stoul(sizes[0][0]), kLeastIndexBytes);
    ASSERT_THAT(check_integrity(*database).findings, testing::IsEmpty());
    run("DROP INDEX built");
  }
}

INSTANTIATE_TEST_SUITE_P(PowerLoss, LargeBuild,
                         testing::Values("btree (title)", "hash (title)",
                                         "gin ((('[' || n::text || ']')::jsonb))",
                                         "gist (point(n, -n))",
                                         "brin (title, repeat(title, 4), repeat(title, 5), "
                                         "repeat(title, 6)) WITH (pages_per_range = 1)"));

}  // namespace
}  // namespace sw::test
