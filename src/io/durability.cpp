#include "io/durability.h"

#include <algorithm>

#include "base/check.h"
#include "base/function_ref.h"
#include "base/shortage.h"
#include "base/sql_error.h"

namespace sw {
namespace {

void run_sync(OnFailedSync on_failure, FunctionRef<void()> sync) {
  try {
    // A shortage means that it has not been tried.
    despite_shortage(sync);
  } catch (const SqlError& error) {
    if (on_failure == OnFailedSync::kThrow) throw;
    panic(error.what());
  }
}

// Some file systems find out only now that they have no room. Nothing depends on a draft, and the
// next one is written afresh.
void sync_draft(File& draft, OnFailedSync on_failure) {
  try {
    run_sync(OnFailedSync::kThrow, [&] { draft.sync(); });
  } catch (const SqlError& error) {
    if (on_failure == OnFailedSync::kThrow || error.state() == SqlState::kDiskFull) throw;
    panic(error.what());
  }
}

}  // namespace

void sync_or_panic(File& file) {
  run_sync(OnFailedSync::kPanic, [&] { file.sync(); });
}

void sync_directory_or_panic(FileSystem& files, const std::string& directory) {
  run_sync(OnFailedSync::kPanic, [&] { files.sync_directory(directory); });
}

void install_file(FileSystem& files, File& draft, const std::string& directory,
                  const std::string& draft_name, const std::string& name, OnFailedSync on_failure) {
  sync_draft(draft, on_failure);
  files.rename(directory + "/" + draft_name, directory + "/" + name);
  run_sync(on_failure, [&] { files.sync_directory(directory); });
}

void replace_file(FileSystem& files, const std::string& directory, const std::string& name,
                  Bytes contents, OnFailedSync on_failure) {
  const std::string draft_name = name + ".new";
  const std::unique_ptr<File> draft = files.open(directory + "/" + draft_name, OpenMode::kCreate);
  draft->write(0, contents);
  install_file(files, *draft, directory, draft_name, name, on_failure);
}

void replace_file_from_spare(FileSystem& files, const std::string& directory,
                             const std::string& name, Bytes contents, std::size_t old_bytes,
                             OnFailedSync on_failure) {
  const std::string path = directory + "/" + name;
  const std::string spare_path = path + ".new";
  const auto open_spare = [&] {
    return files.open(spare_path,
                      files.exists(spare_path) ? OpenMode::kExisting : OpenMode::kCreate);
  };
  const std::unique_ptr<File> draft = open_spare();
  // The old file will be the spare, and must be able to grow as much as the contents have.
  const std::size_t growth = contents.size() - std::min(contents.size(), old_bytes);
  draft->reserve(0, contents.size() + growth);
  draft->write(0, contents);
  draft->truncate(contents.size());
  sync_draft(*draft, on_failure);
  files.rename_keeping_old(spare_path, path);
  run_sync(on_failure, [&] { files.sync_directory(directory); });

  for (const std::size_t headroom : {16 * kBlockBytes, kBlockBytes / 16}) {
    try {
      open_spare()->reserve(0, contents.size() + headroom);
      return;
    } catch (const std::exception&) {
      // The file has been replaced all the same, and the spare has the space that it had.
    }
  }
}

std::string read_file(FileSystem& files, const std::string& path) {
  const std::unique_ptr<File> file = files.open(path, OpenMode::kExisting);
  std::string contents(file->size(), '\0');
  contents.resize(file->read(0, contents));
  return contents;
}

}  // namespace sw
