// Verifies every page's checksum, every table's heap and rows, and every index against its table.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sw {

class Database;
class FileSystem;

struct IntegrityReport {
  std::size_t tables = 0;
  std::size_t indexes = 0;
  // A line for each piece of damage.
  std::vector<std::string> findings;
  // A line for each index that could not be compared with its table, which is no damage.
  std::vector<std::string> remarks;
};

// Requires: nothing else uses the database, and its background threads do not run.
IntegrityReport check_integrity(Database& database);

// The same for a folder that is not in use, as recovery would leave it. The folder is not changed:
// what recovery writes goes to a file under `scratch_directory`. Throws if it cannot be opened.
IntegrityReport check_data_folder(FileSystem& files, const std::string& directory,
                                  const std::string& scratch_directory);

}  // namespace sw
