#pragma once

#include <string>
#include <vector>

#include "index/btree/key_codec.h"
#include "index/tree/loader.h"

namespace sw::btree {

class BTreeLoader final : public IndexLoader {
 public:
  BTreeLoader(Storage& storage, std::string name, const IndexShape& shape,
              const LoadOptions& options);

  void add(std::size_t worker, Row values, Tid root) override;
  void make_room(std::size_t worker, FunctionRef<void()> before_sorting) override {
    loader_.make_room(worker, before_sorting);
  }
  std::shared_ptr<DataFile> finish(DuplicateCheck check_duplicates) override;

 private:
  // A cache line apart, since each worker writes its own all the time.
  struct alignas(64) WorkerKey {
    std::string bytes;
  };

  std::string name_;
  KeyCodec codec_;
  bool is_unique_;
  // The commonest index, whose keys need no string.
  bool is_one_ascending_integer_;
  std::vector<WorkerKey> keys_;
  tree::Loader loader_;
};

}  // namespace sw::btree
