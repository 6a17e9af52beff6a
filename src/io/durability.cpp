#include "io/durability.h"

#include "base/check.h"
#include "base/sql_error.h"

namespace sw {

void sync_or_panic(File& file) {
  try {
    file.sync();
  } catch (const SqlError& error) {
    panic(error.what());
  }
}

void sync_directory_or_panic(FileSystem& files, const std::string& directory) {
  try {
    files.sync_directory(directory);
  } catch (const SqlError& error) {
    panic(error.what());
  }
}

void replace_file(FileSystem& files, const std::string& directory, const std::string& name,
                  Bytes contents) {
  const std::string path = directory + "/" + name;
  const std::string draft_path = path + ".new";
  {
    const std::unique_ptr<File> draft = files.open(draft_path, OpenMode::kCreate);
    draft->write(0, contents);
    sync_or_panic(*draft);
  }
  files.rename(draft_path, path);
  sync_directory_or_panic(files, directory);
}

std::string read_file(FileSystem& files, const std::string& path) {
  const std::unique_ptr<File> file = files.open(path, OpenMode::kExisting);
  std::string contents(file->size(), '\0');
  contents.resize(file->read(0, contents));
  return contents;
}

}  // namespace sw
