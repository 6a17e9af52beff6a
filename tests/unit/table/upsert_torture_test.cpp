// After Jeff Janes's torture test: many short rounds from an empty table, in which clients add one
// or minus one to a few keys and delete a row at zero, beside cleanup, rebuilds and power
// cuts. The seed fixes each client's choices, not their timing.
#include <array>
#include <random>
#include <thread>

#include "base/parallel.h"
#include "base/scope_exit.h"
#include "table/table_fixture.h"

namespace sw::test {
namespace {

constexpr int kTortureKeys = 6;
constexpr std::size_t kUpsertsPerRound = 192;

// A commit that the power cut interrupted may or may not have happened, so a key has two bounds.
struct Tally {
  std::atomic<int> least{0};
  std::atomic<int> most{0};
};

// Lets go of the leaf between the check and the insert.
class CarelessIndex : public Index {
 public:
  explicit CarelessIndex(std::unique_ptr<Index> real) : real_(std::move(real)) {}

  bool insert_unique(Row values, UniqueJudge& judge, InsertHints& hints) override {
    CheckOnly check(judge);
    if (!real_->insert_unique(values, check, hints)) return false;
    std::this_thread::yield();
    if (const Tid root = judge.admit(); root.is_valid()) real_->insert(values, root, hints);
    return true;
  }

  void insert(Row values, Tid root, InsertHints& hints) override {
    real_->insert(values, root, hints);
  }
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& options) override {
    return real_->open_cursor(options);
  }
  void remove(const DeadTids& dead, const Interrupt& interrupt) override {
    real_->remove(dead, interrupt);
  }
  IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) override {
    return real_->check(is_dead, interrupt);
  }
  bool contains(Row values, Tid root) override { return real_->contains(values, root); }
  void configure(std::string /*name*/, const IndexOptions& /*options*/) override {}

 private:
  struct CheckOnly : UniqueJudge {
    explicit CheckOnly(UniqueJudge& real_judge) : judge(real_judge) {}
    Verdict inspect(Tid root) override { return judge.inspect(root); }
    Tid admit() override { return {}; }

    UniqueJudge& judge;
  };

  std::unique_ptr<Index> real_;
};

// With no catalog to say which file survived, a round cannot both rebuild and lose power. The
// end-to-end torture test does.
enum class Trouble { kNone, kRebuilds, kPowerCut };

class TortureRound {
 public:
  TortureRound(unsigned seed, Trouble trouble)
      : seed_(seed),
        trouble_(trouble),
        by_key_(Client(db_).build(unique_on(kKey))),
        by_value_(Client(db_).build(index_on(kValue))) {}

  void break_the_protocol() {
    const IndexDefinition& definition = by_key_->definition();
    const std::shared_ptr<DataFile> file = db_.storage->open_file(by_key_->file_id());
    by_key_->open(file, std::make_unique<CarelessIndex>(definition.method->open(
                            *db_.storage, file, "careless", definition.shape)));
    by_key_->complete({});
  }

  // Returns what went wrong, if anything.
  std::string run(std::size_t writers) {
    if (trouble_ == Trouble::kPowerCut) db_.files.cut_power_after(std::mt19937(seed_)() % 300);
    writers_left_ = writers;
    try {
      run_in_parallel(writers + 2, [&](std::size_t worker) {
        Client client(db_);
        if (worker < writers) write(client, worker, kUpsertsPerRound / writers);
        if (worker == writers) clean(client);
        if (worker > writers) rebuild(client);
      });
      db_.crash(seed_, {&by_key_, &by_value_});
      return verify();
    } catch (const SqlError& error) {
      return error.what();
    }
  }

 private:
  void write(Client& client, std::size_t number, std::size_t upserts) {
    const ScopeExit done([&] { --writers_left_; });
    std::mt19937 random(seed_ * 100 + static_cast<unsigned>(number));
    client.settings.upsert_method = static_cast<UpsertMethod>(random() % 3);
    for (; upserts > 0 && !db_.files.is_power_cut(); --upserts) {
      const int key = static_cast<int>(random() % kTortureKeys);
      const int delta = random() % 2 == 0 ? 1 : -1;
      client.begin();
      client.upsert(key, delta, {unique_on(kKey)}, std::string(300, 'n'));
      if (std::ranges::binary_search(client.scan(), std::pair(key, 0))) client.remove(key);
      if (random() % 5 == 0) {
        client.rollback();
        continue;
      }
      client.commit();
      const bool is_certain = !db_.files.is_power_cut();
      if (is_certain || delta < 0) tallies_[key].least += delta;
      if (is_certain || delta > 0) tallies_[key].most += delta;
    }
  }

  void clean(Client& client) {
    while (writers_left_ > 0) {
      db_.clean();
      client.interrupt.park(1);
    }
  }

  void rebuild(Client& client) {
    while (writers_left_ > 0 && trouble_ == Trouble::kRebuilds) {
      for (IndexPtr* index : {&by_key_, &by_value_}) {
        client.begin();
        client.drop(std::exchange(*index, client.build((*index)->definition())));
        client.commit();
        client.check(*index);
      }
    }
  }

  std::string verify() {
    Client reader(db_);
    const Pairs rows = reader.scan();
    std::array<int, kTortureKeys> sums{};
    for (const auto& [key, sum] : rows) {
      if (std::exchange(sums[key], sum) != 0) return fmt::format("key {} is there twice", key);
    }
    for (int key = 0; key < kTortureKeys; ++key) {
      if (sums[key] < tallies_[key].least || sums[key] > tallies_[key].most) {
        return fmt::format("key {} has {}, which is not its tally", key, sums[key]);
      }
    }
    for (const IndexPtr& index : {by_key_, by_value_}) {
      if (reader.scan(index) != rows) return "an index differs from the heap";
      reader.check(index);
    }
    return "";
  }

  const unsigned seed_;
  const Trouble trouble_;
  TableFixture db_;
  IndexPtr by_key_;
  IndexPtr by_value_;
  std::array<Tally, kTortureKeys> tallies_;
  std::atomic<std::size_t> writers_left_{0};
};

TEST(UpsertTorture, TheTalliesAreInTheHeapAndTheIndexes) {
  for (unsigned seed = 0; seed < 32; ++seed) {
    const std::size_t writers = std::size_t{8} << (seed / 2 % 4);
    const Trouble trouble = seed % 2 == 0 ? Trouble::kRebuilds : Trouble::kPowerCut;
    ASSERT_EQ(TortureRound(seed, trouble).run(writers), "") << "seed " << seed;
  }
}

TEST(UpsertTorture, CatchesAProtocolThatIsBrokenOnPurpose) {
  std::string fault;
  for (unsigned seed = 0; seed < 1000 && fault.empty(); ++seed) {
    TortureRound round(seed, Trouble::kNone);
    round.break_the_protocol();
    fault = round.run(16);
  }
  EXPECT_THAT(fault,
              testing::AnyOf(testing::StartsWith("key "), testing::StartsWith("duplicate key")));
}

}  // namespace
}  // namespace sw::test
