#include "storage/test_storage.h"

#include "io/file_format.h"

namespace sw::test {
namespace {

constexpr std::size_t kCounterStride = 512;

}  // namespace

void AddToCounter::redo(char* page, ByteReader& in) {
  const std::uint64_t sum = counter_of(page) + in.varint();
  for (std::size_t at = kPageHeaderBytes; at < kPageBytes; at += kCounterStride) {
    store(page + at, sum);
  }
}

std::uint64_t counter_of(const char* page) { return load<std::uint64_t>(page + kPageHeaderBytes); }

TestStorage::TestStorage(std::int64_t frames, std::int64_t max_wal_size_bytes) {
  settings.shared_buffers_bytes = frames * kPageBytes;
  settings.max_wal_size_bytes = max_wal_size_bytes;
}

void TestStorage::open(Participant* participant) {
  storage_.emplace(files, directory, settings, nullptr);
  if (participant != nullptr) storage_->add_participant(ParticipantId::kTransactions, *participant);
  RedoRegistry redo;
  redo.add<AddToCounter>();
  storage_->recover(redo);
}

void TestStorage::crash_and_reopen(std::uint64_t seed) {
  close();
  files.crash(seed);
  open();
}

void TestStorage::restart_cleanly() {
  storage_->shut_down();
  crash_and_reopen(0);
}

std::shared_ptr<DataFile> TestStorage::create_filled(PageNo pages, Persistence persistence) {
  std::shared_ptr<DataFile> file = storage_->create_file(persistence);
  for (PageNo page = 0; page < pages; ++page) {
    WriteGuard guard = storage_->pool().extend(*file);
    log_and_apply(storage_->pool(), guard, AddToCounter{page + 1});
  }
  return file;
}

void TestStorage::add(DataFile& file, PageNo page, std::uint64_t amount) {
  WriteGuard guard = storage_->pool().write(file, page);
  log_and_apply(storage_->pool(), guard, AddToCounter{amount});
}

std::uint64_t TestStorage::counter(DataFile& file, PageNo page, Access access) {
  return counter_of(storage_->pool().read(file, page, access).data());
}

std::string TestStorage::path_of(FileId file) { return "db/data/" + numbered_file_name(raw(file)); }

void TestStorage::overwrite(const std::string& path, std::uint64_t offset, Bytes bytes) {
  const std::unique_ptr<File> file = files.open(path, OpenMode::kExisting);
  file->write(offset, bytes);
  file->sync();
}

}  // namespace sw::test
