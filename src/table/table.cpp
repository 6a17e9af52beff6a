#include "table/table.h"

#include "base/shortage.h"
#include "heap/heap.h"
#include "storage/storage.h"

namespace sw {
namespace {

std::unique_ptr<Heap> open_heap(Storage& storage, PageMaps& maps, std::shared_ptr<DataFile> file) {
  std::shared_ptr<PageMap> map = maps.open(file->id());
  return std::make_unique<Heap>(storage.pool(), std::move(file), std::move(map));
}

bool can_back_foreign_key(const IndexDefinition& definition) {
  const auto is_column = [](const ExprPtr& value) { return value->as<ColumnNode>() != nullptr; };
  return definition.shape.unique && !definition.predicate &&
         std::ranges::all_of(definition.values, is_column);
}

}  // namespace

bool IndexList::pins_roots() const {
  return std::ranges::any_of(
      entries, [](const std::shared_ptr<TableIndex>& entry) { return entry->pins_roots(); });
}

Table::Table(Storage& storage, PageMaps& maps, std::shared_ptr<DataFile> rows,
             std::shared_ptr<DataFile> large_values)
    : storage_(storage),
      rows_(open_heap(storage, maps, std::move(rows))),
      chunks_(open_heap(storage, maps, std::move(large_values))),
      indexes_(std::make_shared<IndexList>()) {}

Table::~Table() = default;

TableFiles Table::files() const { return {rows_->file().id(), chunks_->file().id()}; }
Persistence Table::persistence() const { return rows_->file().persistence(); }
PageNo Table::page_count() const { return rows_->page_count(); }
PageNo Table::large_value_page_count() const { return chunks_->page_count(); }
bool Table::is_all_visible(PageNo page) const { return rows_->is_all_visible(page); }

double Table::all_visible_fraction() const {
  constexpr std::uint64_t kMostSamples = 256;
  const std::uint64_t pages = page_count();
  const std::uint64_t samples = std::min(pages, kMostSamples);
  if (samples == 0) return 0;
  double visible = 0;
  for (std::uint64_t i = 0; i < samples; ++i) {
    visible += is_all_visible(static_cast<PageNo>(i * pages / samples)) ? 1 : 0;
  }
  return visible / static_cast<double>(samples);
}

void Table::set_name(const std::string& name) {
  rows_->file().set_label(name);
  chunks_->file().set_label(name);
  const std::scoped_lock lock(latch_);
  name_ = name;
}

std::string Table::name() const {
  const std::shared_lock lock(latch_);
  return name_;
}

void Table::set_fillfactor(int percent) { rows_->set_fillfactor(percent); }

LockTag Table::writer_tag() const {
  return {.kind = LockTag::Kind::kHeapWriter, .id = raw(rows_->file().id())};
}

std::shared_ptr<const IndexList> Table::indexes() const {
  const std::shared_lock lock(latch_);
  return indexes_;
}

void Table::attach(std::shared_ptr<TableIndex> index) {
  edit_indexes([&](auto& entries) { entries.push_back(std::move(index)); });
}

void Table::remove_index(TableIndex& index) noexcept {
  const std::optional<FileId> file = index.close();
  despite_shortage([&] {
    edit_indexes([&](auto& entries) {
      std::erase_if(entries, [&](const auto& entry) { return entry.get() == &index; });
    });
  });
  if (file) storage_.drop_file(*file);
}

void Table::edit_indexes(FunctionRef<void(std::vector<std::shared_ptr<TableIndex>>&)> edit) {
  const auto list = std::make_shared<IndexList>();
  const std::scoped_lock lock(latch_);
  list->entries = indexes_->entries;
  edit(list->entries);
  for (const std::shared_ptr<TableIndex>& entry : list->entries) {
    list->indexed_columns |= entry->columns();
    const IndexDefinition& definition = entry->definition();
    if (!can_back_foreign_key(definition)) continue;
    for (std::size_t key = 0; key < definition.shape.keys.size(); ++key) {
      list->key_columns.set(definition.values[key]->as<ColumnNode>()->id);
    }
  }
  indexes_ = list;
  latest_list_ = list.get();
}

}  // namespace sw
