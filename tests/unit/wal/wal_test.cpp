#include "wal/wal.h"

#include <list>
#include <optional>

#include <gmock/gmock.h>

#include "base/parallel.h"
#include "io/file_format.h"
#include "support/paused_thread.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"
#include "wal/log_reader.h"

namespace sw {
namespace {

using test::PausedThread;
using test::SimulatedFileSystem;
using test::sql_state_of;
using testing::ElementsAre;

constexpr std::uint64_t kTestSegmentBytes = 32 << 10;

class WalTest : public testing::Test {
 protected:
  WalTest() {
    files.create_directory("wal");
    reopen();
  }

  // Reads the log as recovery does, and goes on at its end in a new epoch.
  std::vector<std::string> reopen() {
    wal.reset();
    segments.emplace(files, "wal", identity);
    LogReader reader(*segments, epochs, start);
    std::vector<std::string> payloads;
    while (const auto record = reader.next()) payloads.emplace_back(record->payload);
    premature = reader.is_end_premature();
    epochs.push_back({epochs.size() + 1, reader.position()});
    wal.emplace(*segments, epochs.back(), [] {});
    return payloads;
  }

  Lsn append(Bytes payload) { return wal->append(RecordKind::kParticipant, TxnId{300}, payload); }
  void commit(Bytes payload) { wal->flush(append(payload)); }

  void damage(Lsn position) {
    segments->open(segments->segment_of(raw(position)))
        ->write(segments->offset_in_file(raw(position)), "!");
  }

  SimulatedFileSystem files;
  LogIdentity identity{.system_id = 7, .segment_bytes = kTestSegmentBytes};
  std::vector<Epoch> epochs;
  Lsn start = Lsn::kNone;
  bool premature = false;
  std::optional<SegmentStore> segments;
  std::optional<Wal> wal;
};

TEST_F(WalTest, FlushedRecordsOfAnySizeSurviveCrashes) {
  std::vector<std::string> written;
  for (const std::size_t size : {0, 1, 4000, 4096, 40'000, 7, 1'500'000, 32'750}) {
    written.emplace_back(size, static_cast<char>('a' + written.size()));
    commit(written.back());
    files.crash(size);
    ASSERT_TRUE(reopen() == written) << size;
    EXPECT_FALSE(premature);
  }
}

TEST_F(WalTest, CommitIsOneWriteAndOneSync) {
  commit("first");
  const std::uint64_t operations = files.operation_count();
  const std::uint64_t syncs = files.sync_count();
  commit("second");
  wal->flush(wal->end());
  EXPECT_EQ(files.operation_count() - operations, 2U);
  EXPECT_EQ(files.sync_count() - syncs, 1U);
}

TEST_F(WalTest, ThoseWhoWaitShareTheNextSync) {
  commit("first");
  const std::uint64_t syncs = files.sync_count();
  PausedThread leader("wal.flush.before_write", [&] { commit("leader"); });
  std::list<PausedThread> followers;
  for (int i = 0; i < 5; ++i)
    followers.emplace_back("wal.flush.queued", [&] { commit("follower"); });

  for (PausedThread& follower : followers) follower.resume();
  leader.finish();
  for (PausedThread& follower : followers) follower.finish();
  EXPECT_EQ(files.sync_count() - syncs, 2U);
  EXPECT_EQ(reopen().size(), 7U);
}

TEST_F(WalTest, ASlowAppenderHoldsUpTheFlushButNoOtherAppender) {
  PausedThread slow("wal.append.claimed", [&] { append("slow"); });
  append("quick");
  PausedThread committer("wal.flush.awaiting_copy", [&] { commit("committed"); });

  committer.resume();
  slow.finish();
  committer.finish();
  EXPECT_THAT(reopen(), ElementsAre("slow", "quick", "committed"));
}

TEST_F(WalTest, ConcurrentCommitsAreAllDurable) {
  run_in_parallel(8, [&](std::size_t worker) {
    for (int i = 0; i < 200; ++i) {
      const Lsn lsn = append(std::string(worker * 40, 'x'));
      wal->flush(lsn);
      ASSERT_GE(wal->durable(), lsn);
    }
  });
  files.crash(1);
  EXPECT_EQ(reopen().size(), 1600U);
}

TEST_F(WalTest, TailBehindATornRecordNeverComesBack) {
  commit("kept");
  // The torn record ends so that its replacement, with the flush mark, fills a block exactly.
  const std::size_t overhead = kRecordHeaderBytes + 3;
  const std::size_t size = kBlockBytes - raw(wal->end()) - overhead;
  const Lsn torn = append(std::string(size, 't'));
  commit("stale");
  damage(Lsn{raw(torn) - 1});
  const std::uint64_t tail_offset = segments->offset_in_file(kBlockBytes);
  std::string tail(kBlockBytes, '\0');
  segments->open(0)->read(tail_offset, tail);
  ASSERT_THAT(reopen(), ElementsAre("kept"));

  const std::string fresh(size - kFlushMarkBytes, 'f');
  commit(fresh);
  ASSERT_EQ(wal->end(), torn);
  // As if the second crash had lost the zeros that were written over it.
  segments->open(0)->write(tail_offset, tail);
  EXPECT_THAT(reopen(), ElementsAre("kept", fresh));
}

TEST_F(WalTest, DamageBelowTheDurablePointIsNotTakenForTheEnd) {
  commit("one");
  const Lsn second = append("two");
  wal->flush(second);
  commit("three");
  damage(Lsn{raw(second) - 1});
  EXPECT_THAT(reopen(), ElementsAre("one"));
  EXPECT_TRUE(premature);
}

TEST_F(WalTest, AnIdleLogVouchesOnceForItsLastFlush) {
  commit("one");
  const Lsn last = append("two");
  wal->flush(last);
  const std::uint64_t syncs = files.sync_count();
  for (int call = 0; call < 5; ++call) wal->vouch_if_idle();
  EXPECT_EQ(files.sync_count(), syncs + 1);

  damage(Lsn{raw(last) - 1});
  EXPECT_THAT(reopen(), ElementsAre("one"));
  EXPECT_TRUE(premature);
}

TEST_F(WalTest, LostSegmentIsNotTakenForTheEnd) {
  while (raw(wal->end()) < 3 * kTestSegmentBytes) commit(std::string(1000, 'x'));
  files.remove("wal/" + numbered_file_name(1));
  reopen();
  EXPECT_TRUE(premature);
}

TEST_F(WalTest, RecycledSegmentsShowNothingOfTheirPast) {
  for (int round = 0; round < 100; ++round) {
    commit(std::string(5000, 'x'));
    start = wal->end();
    segments->recycle(start, 4 * kTestSegmentBytes);
    ASSERT_LE(files.list("wal").size(), 4U);
  }
  commit("last");
  files.crash(1);
  EXPECT_THAT(reopen(), ElementsAre("last"));
  EXPECT_FALSE(premature);
}

TEST_F(WalTest, FullDiskRefusesTheRecordAndKeepsTheRest) {
  append("before");
  files.set_disk_full(true);
  EXPECT_EQ(sql_state_of([&] { append(std::string(kTestSegmentBytes, 'x')); }), "53100");
  commit("small");
  files.set_disk_full(false);
  const std::string large(kTestSegmentBytes, 'y');
  commit(large);
  EXPECT_THAT(reopen(), ElementsAre("before", "small", large));
}

TEST_F(WalTest, SegmentOfAnotherDatabaseIsRefused) {
  commit("mine");
  identity.system_id = 8;
  EXPECT_EQ(sql_state_of([&] { reopen(); }), "XX001");
}

TEST_F(WalTest, FailedSyncStopsTheProcess) {
  const Lsn lsn = append("doomed");
  files.fail_after(0, SimulatedFileSystem::Fault::kFailedSync);
  EXPECT_DEATH(wal->flush(lsn), "simulated I/O error");
}

}  // namespace
}  // namespace sw
