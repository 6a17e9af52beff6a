#include "executor/constraints/foreign_key_queue.h"

#include <algorithm>
#include <utility>

#include "catalog/catalog_session.h"
#include "executor/deferred_checks.h"

namespace sw {

namespace {

bool keeps_columns(const std::vector<ColumnNo>& columns, Row before, Row after) {
  if (before.empty() || after.empty()) return false;
  return std::ranges::all_of(
      columns, [&](ColumnNo column) { return before[column].is_identical_to(after[column]); });
}

// The keys of the check or action of this kind, which is added if it is the first.
template <typename Kind, typename Work>
KeyList& keys_for(std::map<std::pair<Oid, Kind>, Work>& queue, const KeyLinkPtr& link, Kind kind,
                  const ExecutionContext& context) {
  const std::pair id(link->key.oid, kind);
  auto found = queue.find(id);
  if (found == queue.end()) found = queue.emplace(id, Work{link, kind, KeyList(context)}).first;
  return found->second.keys;
}

}  // namespace

ForeignKeyQueue::ForeignKeyQueue(const ExecutionContext& context)
    : context_(context), eval_(context.eval) {
  eval_.arena = &arena_;
}

const ForeignKeyQueue::TableLinks& ForeignKeyQueue::links_of(const TableEntry& table) {
  const auto [position, is_new] = links_.try_emplace(table.oid);
  TableLinks& links = position->second;
  if (!is_new) return links;
  if (context_.catalog.settings().session_replication_role == ReplicationRole::kReplica)
    return links;

  const CatalogSnapshot& catalog = *context_.catalog.snapshot();
  const TablePtr own = catalog.find<TableEntry>(table.oid);
  const auto is_disabled = [&](const ForeignKey& key) {
    return std::ranges::count(own->disabled_keys, key.oid) > 0;
  };
  for (const ForeignKey& key : own->foreign_keys) {
    if (is_disabled(key)) continue;
    links.to_parents.push_back(
        std::make_shared<KeyLink>(own, key, catalog.find<TableEntry>(key.referenced_table)));
  }
  for (const auto& [child, key] : catalog.keys_referencing(table.oid)) {
    if (is_disabled(*key)) continue;
    links.to_children.push_back(std::make_shared<KeyLink>(child, *key, own));
  }
  return links;
}

void ForeignKeyQueue::note_change(const TableEntry& table, Row before, Row after) {
  arena_.reset();
  const TableLinks& links = links_of(table);
  for (const KeyLinkPtr& link : links.to_parents) note_child(link, before, after);
  for (const KeyLinkPtr& link : links.to_children) note_parent(link, before, after);
}

void ForeignKeyQueue::note_child(const KeyLinkPtr& link, Row before, Row after) {
  if (after.empty() || keeps_columns(link->key.columns, before, after)) return;
  link->child_reader.read(after, eval_, key_);
  if (std::ranges::none_of(key_, &Value::is_null)) {
    add_check(link, KeyCheck::Cause::kChildAdded);
  } else if (link->key.match_full && !std::ranges::all_of(key_, &Value::is_null)) {
    throw orphan_error(*link, context_)
        .detail("MATCH FULL does not allow mixing of null and nonnull key values.");
  }
}

void ForeignKeyQueue::note_parent(const KeyLinkPtr& link, Row before, Row after) {
  using enum ForeignKey::Action;
  const ForeignKey& key = link->key;
  if (before.empty() || keeps_columns(key.referenced_columns, before, after)) return;
  link->parent_reader.read(before, eval_, key_);
  if (std::ranges::any_of(key_, &Value::is_null)) return;

  const bool is_update = !after.empty();
  const ForeignKey::Action action = is_update ? key.on_update : key.on_delete;
  if (action == kRestrict) add_check(link, KeyCheck::Cause::kParentRestricted);
  // A child's default may be the very key that has gone.
  if (action == kNoAction || action == kSetDefault) {
    add_check(link, KeyCheck::Cause::kParentRemoved);
  }
  if (action == kRestrict || action == kNoAction) return;

  if (is_update) {
    for (const ColumnNo column : key.referenced_columns) key_.push_back(after[column]);
  }
  keys_for(actions_, link, is_update, context_).add(key_);
}

void ForeignKeyQueue::add_check(const KeyLinkPtr& link, KeyCheck::Cause cause) {
  keys_for(checks_, link, cause, context_).add(key_);
}

void ForeignKeyQueue::enforce(PendingWork& pending) {
  while (!actions_.empty()) {
    for (const auto& [id, action] : std::exchange(actions_, {})) action.run(context_, pending);
  }

  DeferredChecks* const deferred = context_.deferred_checks;
  for (auto& [id, check] : std::exchange(checks_, {})) {
    const bool may_wait = deferred != nullptr && check.cause != KeyCheck::Cause::kParentRestricted;
    if (may_wait && deferred->defers(check.link->key)) {
      deferred->add(std::move(check));
    } else {
      check.run(context_);
    }
  }
  links_.clear();
  arena_.reset();
}

}  // namespace sw
