#include "io/durability.h"

#include "base/check.h"
#include "base/function_ref.h"
#include "base/sql_error.h"

namespace sw {
namespace {

void run_sync(OnFailedSync on_failure, FunctionRef<void()> sync) {
  try {
    sync();
  } catch (const SqlError& error) {
    if (on_failure == OnFailedSync::kThrow) throw;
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
  run_sync(on_failure, [&] { draft.sync(); });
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

std::string read_file(FileSystem& files, const std::string& path) {
  const std::unique_ptr<File> file = files.open(path, OpenMode::kExisting);
  std::string contents(file->size(), '\0');
  contents.resize(file->read(0, contents));
  return contents;
}

}  // namespace sw
