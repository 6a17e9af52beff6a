#include "engine/statements/portal_table.h"

#include <algorithm>

#include "engine/statements/portal.h"

namespace sw {

void PortalTable::add(std::string_view name, SharedPortal portal) {
  Entry entry{std::move(portal), ++last_serial_};
  if (name.empty()) {
    unnamed_ = std::move(entry);
  } else if (!named_.emplace(name, std::move(entry)).second) {
    throw SqlError(SqlState::kDuplicateCursor, fmt::format("cursor \"{}\" already exists", name));
  }
}

SharedPortal PortalTable::find(std::string_view name) const {
  if (name.empty()) return unnamed_.portal;
  const auto found = named_.find(name);
  return found == named_.end() ? nullptr : found->second.portal;
}

void PortalTable::close(std::string_view name) {
  if (name.empty()) {
    unnamed_.portal.reset();
  } else if (const auto found = named_.find(name); found != named_.end()) {
    named_.erase(found);
  }
}

std::vector<CursorDescription> PortalTable::describe() const {
  std::vector<CursorDescription> cursors;
  for (const auto& [name, entry] : named_) {
    const Portal& portal = *entry.portal;
    cursors.push_back(
        {.name = name,
         .text = *portal.statement().text(),
         .is_held = portal.is_held(),
         .is_binary = std::ranges::count(portal.shape().formats, WireFormat::kBinary) > 0,
         .scrolls = portal.scrolls()});
  }
  return cursors;
}

void PortalTable::close_since(std::uint64_t mark) noexcept {
  if (unnamed_.serial > mark) unnamed_.portal.reset();
  std::erase_if(named_, [&](const auto& named) { return named.second.serial > mark; });
}

void PortalTable::renew(const Portal& portal) {
  if (unnamed_.portal.get() == &portal) unnamed_.serial = ++last_serial_;
  for (auto& [name, entry] : named_) {
    if (entry.portal.get() == &portal) entry.serial = ++last_serial_;
  }
}

void PortalTable::prepare_commit() {
  unnamed_.portal.reset();
  if (named_.empty()) return;
  std::erase_if(named_, [](const auto& named) { return !named.second.portal->is_held(); });
  for (const auto& [name, entry] : named_) entry.portal->outlive_transaction();
}

}  // namespace sw
