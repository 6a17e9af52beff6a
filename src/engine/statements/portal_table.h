// A session's portals and cursors, which share their names. The empty name's is replaced by the
// next. All but the held ones end with their transaction.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "catalog/server_activity.h"

namespace sw {

class Portal;

// Shared, because running a portal may close it: COMMIT does.
using SharedPortal = std::shared_ptr<Portal>;

class PortalTable {
 public:
  // Throws 42P03.
  void add(std::string_view name, SharedPortal portal);
  // Null if there is none.
  SharedPortal find(std::string_view name) const;
  void close(std::string_view name);
  void close_named() { named_.clear(); }
  // All but the unnamed one.
  std::vector<CursorDescription> describe() const;

  // Stands for this moment, for close_since().
  std::uint64_t mark() const { return last_serial_; }
  void close_since(std::uint64_t mark) noexcept;
  // Makes `portal` count as opened now.
  void renew(const Portal& portal);
  // Stores the rows of held cursors, and closes the other portals.
  void prepare_commit();

 private:
  struct Entry {
    SharedPortal portal;
    std::uint64_t serial = 0;
  };

  Entry unnamed_;
  std::map<std::string, Entry, std::less<>> named_;
  std::uint64_t last_serial_ = 0;
};

}  // namespace sw
