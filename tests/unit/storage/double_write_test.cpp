#include <random>

#include <gmock/gmock.h>

#include "io/durability.h"
#include "io/file_format.h"
#include "storage/bulk_writer.h"
#include "storage/test_storage.h"

namespace sw::test {
namespace {

std::string path_of_copies(TestStorage& db) {
  const std::vector<std::string> names = db.files.list("db/doublewrite");
  EXPECT_EQ(names.size(), 1U);
  return "db/doublewrite/" + names.at(0);
}

std::size_t count_copies(TestStorage& db) {
  if (db.files.list("db/doublewrite").empty()) return 0;
  const std::string contents = read_file(db.files, path_of_copies(db));
  std::size_t count = 0;
  for (ByteReader in(Bytes(contents).substr(FileFormat::kBytes)); !in.at_end(); ++count) {
    in.bytes(sizeof(FileId) + sizeof(PageNo));
    in.bytes(in.fixed<std::uint16_t>());
  }
  return count;
}

std::string noise(std::size_t size, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

// Five rounds over more pages than the pool holds, so that each is copied and written.
void change_every_page_and_close(TestStorage& db, DataFile& file) {
  db->checkpoint();
  for (PageNo step = 0; step < 500; ++step) db.add(file, step % 100, 1);
  db.flush_log();
  db.close();
}

void tear(TestStorage& db, FileId file, PageNo page) {
  db.overwrite(db.path_of(file), page * kPageBytes + 512, std::string(512, 'x'));
}

TEST(DoubleWrite, CopiesAPageOnceACycleAndANewPageNever) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(100);
  db->checkpoint();
  EXPECT_LE(count_copies(db), 32U);

  for (PageNo step = 0; step < 1000; ++step) db.add(*file, step % 100, 1);
  EXPECT_EQ(count_copies(db), 100U);
  EXPECT_LT(read_file(db.files, path_of_copies(db)).size(), 100 * kPageBytes / 10);
}

TEST(DoubleWrite, RepairsAPageTornLongAfterItsCopy) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(100);
  change_every_page_and_close(db, *file);
  tear(db, file->id(), 7);

  db.open();
  EXPECT_EQ(db.counter(*db->open_file(file->id()), 7), 13U);
}

TEST(DoubleWrite, RepairsPagesThatDoNotCompress) {
  TestStorage db;
  db.open();
  std::shared_ptr<DataFile> file;
  {
    BulkWriter writer(*db, Persistence::kLogged);
    for (PageNo number = 0; number < 100; ++number) {
      std::string page = noise(kPageBytes, number);
      std::fill_n(page.begin(), kPageHeaderBytes + sizeof(std::uint64_t), '\0');
      writer.write(writer.allocate(), page);
    }
    file = writer.finish();
  }
  change_every_page_and_close(db, *file);
  for (PageNo page = 0; page < 100; ++page) tear(db, file->id(), page);

  db.open();
  file = db->open_file(file->id());
  for (PageNo page = 0; page < 100; ++page) ASSERT_EQ(db.counter(*file, page), 5U);
}

TEST(DoubleWrite, IgnoresWhateverFollowsTheLastWholeCopy) {
  for (const std::string& tail : {noise(5, 1), noise(200'000, 2), std::string(10'000, '\0')}) {
    TestStorage db;
    db.open();
    const auto file = db.create_filled(100);
    change_every_page_and_close(db, *file);
    const std::string path = path_of_copies(db);
    db.overwrite(path, read_file(db.files, path).size(), tail);
    tear(db, file->id(), 99);

    db.open();
    EXPECT_EQ(db.counter(*db->open_file(file->id()), 99), 105U);
  }
}

}  // namespace
}  // namespace sw::test
