// Sapwood, behind the interface that the workloads use.
#pragma once

#include <cstdint>
#include <string>

#include <sapwood/sapwood.h>

namespace bench {

class SapwoodEngine {
 public:
  static constexpr const char* kKeyType = "bigint";

  using Connection = sapwood::Connection;

  SapwoodEngine(const std::string& folder, int cache_mb)
      : database_(folder + "/sapwood", {{"shared_buffers", std::to_string(cache_mb) + "MB"},
                                        {"maintenance_work_mem", std::to_string(cache_mb) + "MB"},
                                        {"max_parallel_maintenance_workers", "2"},
                                        {"synchronous_commit", "on"}}) {}

  Connection connect() { return database_.connect(); }

  static void checkpoint(Connection& connection) { connection.execute("CHECKPOINT"); }

  // Runs a query of an integer and a text, and adds up the integers and the lengths.
  static std::int64_t read(sapwood::Statement& statement, const auto&... arguments) {
    std::int64_t sum = 0;
    for (sapwood::Rows rows = statement.query(arguments...); rows.next();) {
      sum += rows.get<std::int64_t>(0) + std::ssize(rows.get<std::string>(1));
    }
    return sum;
  }

 private:
  sapwood::Database database_;
};

}  // namespace bench
