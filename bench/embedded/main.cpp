// Runs one workload on one engine, and prints its operations, seconds and checksum.
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "sapwood_engine.h"
#include "sqlite_engine.h"
#include "workloads.h"

namespace {

constexpr int kCommitThreads = 8;

struct Request {
  std::string workload;
  std::string folder;
  std::int64_t rows = 0;
  std::chrono::seconds duration{};
  int cache_mb = 0;
};

template <typename Engine>
bench::Measurement measure(const Request& request) {
  Engine engine(request.folder, request.cache_mb);
  bench::Workloads<Engine> workloads(engine, request.rows);
  if (request.workload == "reads") return workloads.reads(/*in_one_transaction=*/false);
  if (request.workload == "batched-reads") return workloads.reads(/*in_one_transaction=*/true);
  if (request.workload == "inserts") return workloads.inserts();
  if (request.workload == "upserts") return workloads.upserts();
  if (request.workload == "commits") return workloads.commits(kCommitThreads, request.duration);
  if (request.workload == "index-build") return workloads.index_build();
  throw std::invalid_argument("unknown workload " + request.workload);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  try {
    if (words.size() != 6 || (words[0] != "Sapwood" && words[0] != "SQLite")) {
      throw std::invalid_argument("usage: Sapwood|SQLite WORKLOAD FOLDER ROWS SECONDS CACHE_MB");
    }
    const Request request{words[1], words[2], std::stoll(words[3]),
                          std::chrono::seconds(std::stoi(words[4])), std::stoi(words[5])};
    const bench::Measurement result = words[0] == "Sapwood" ? measure<bench::SapwoodEngine>(request)
                                                            : measure<bench::SqliteEngine>(request);
    std::cout << result.operations << ' ' << result.seconds << ' ' << result.checksum << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
