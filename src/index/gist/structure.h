// The right to change inner nodes, which one thread has at a time. While it lasts, a path from the
// root stays true with no latch on it. Leaves may still gain and lose entries.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

#include "base/latch.h"
#include "index/gist/columns.h"
#include "index/gist/pages.h"
#include "index/gist/split.h"
#include "storage/page_changes.h"

namespace sw::gist {

// The first downlink that includes `wanted`, if any.
std::optional<Entry> find_including(const Columns& columns, const Node& node, const Cover& wanted);
std::optional<Entry> find_downlink(const Node& node, PageNo child);

class Structure {
 public:
  // Requires: this thread holds no page of the tree.
  Structure(const Pages& pages, const Columns& columns, Latch& latch)
      : pages_(pages), columns_(columns), lock_(latch) {}

  // Widens covers and splits nodes until some leaf is fit for an entry, and returns that leaf.
  WriteGuard prepare_leaf(const Cover& incoming, std::size_t entry_bytes, int fillfactor);

  // Frees a leaf that is empty, or else narrows the covers above it to what it holds. Does nothing
  // if the trail is out of date.
  void tidy(Trail trail);

  std::size_t count_free_pages() const;

 private:
  struct Step {
    PageNo page = kRootPage;
    // The rest describes its downlink, which the root lacks.
    Cover cover;
    std::size_t offset = 0;
    std::size_t entry_bytes = 0;

    static Step along(const Node& parent, Entry downlink);
  };
  // From the root down.
  using Path = std::vector<Step>;

  struct NewPage {
    WriteGuard meta_page;
    WriteGuard page;
    // As it will be once the page is taken.
    Meta meta;
  };

  Path choose_path(const Cover& incoming) const;
  Entry least_widened(const Node& node, const Cover& incoming) const;
  // Returns the depth of a node that lacks the room for this, if any.
  std::optional<std::size_t> widen(const Path& path, const Cover& incoming);
  void make_room(const Path& path, std::size_t depth, const Cover& incoming,
                 std::size_t entry_bytes, int fillfactor);
  // Returns false if the parent lacks the room.
  bool split(const Path& path, std::size_t depth, Lsn lsn_when_read,
             const std::array<Half, 2>& halves);
  void push_root_down();
  NewPage allocate() const;

  std::optional<Path> retrace(Trail trail) const;
  void free_if_empty(const Path& path);
  // Returns whether the cover changed.
  bool narrow(const Path& path, std::size_t depth);

  const Pages& pages_;
  const Columns& columns_;
  std::scoped_lock<Latch> lock_;
};

}  // namespace sw::gist
