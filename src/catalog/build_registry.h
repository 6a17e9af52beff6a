// The index builds that are running, for pg_stat_progress_create_index. Thread-safe.
#pragma once

#include <list>
#include <mutex>
#include <string_view>

#include "base/function_ref.h"
#include "table/build/index_builder.h"

namespace sw {

struct RunningBuild {
  std::int32_t pid = 0;
  Oid database = 0;
  Oid table = 0;
  Oid index = 0;
  // A literal, such as "CREATE INDEX".
  std::string_view command;
  const BuildProgress* progress = nullptr;
};

class BuildRegistry {
 public:
  // Lists a build for as long as it exists.
  class Listing {
   public:
    Listing(BuildRegistry& registry, const RunningBuild& build) : registry_(registry) {
      const std::scoped_lock lock(registry.mutex_);
      position_ = registry.builds_.insert(registry.builds_.end(), build);
    }
    Listing(const Listing&) = delete;
    Listing& operator=(const Listing&) = delete;
    ~Listing() {
      const std::scoped_lock lock(registry_.mutex_);
      registry_.builds_.erase(position_);
    }

   private:
    BuildRegistry& registry_;
    std::list<RunningBuild>::iterator position_;
  };

  // No build can start or end meanwhile, so `visit` must not wait.
  void for_each(FunctionRef<void(const RunningBuild&)> visit) const {
    const std::scoped_lock lock(mutex_);
    for (const RunningBuild& build : builds_) visit(build);
  }

 private:
  mutable std::mutex mutex_;
  std::list<RunningBuild> builds_;
};

}  // namespace sw
