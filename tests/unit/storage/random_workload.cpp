#include "storage/random_workload.h"

#include <algorithm>

#include "io/file_format.h"
#include "storage/bulk_writer.h"
#include "storage/data_folder.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

constexpr std::size_t kMaxWorkloadFiles = 5;

// Pages that were added and never changed may or may not survive.
template <typename Model>
Model without_trailing_zeros(Model model) {
  for (auto& [id, counters] : model) {
    while (!counters.empty() && counters.back() == 0) counters.pop_back();
  }
  return model;
}

}  // namespace

RandomWorkload::RandomWorkload(TestStorage& db, std::uint64_t seed)
    : db_(db), random_(seed), states_(1) {
  for (const FileId id : kRootFileIds) states_[0][id] = {};
}

void RandomWorkload::step() {
  Model model = states_.back();
  const FileId id = std::next(model.begin(), static_cast<int>(below(model.size())))->first;
  const std::shared_ptr<DataFile> file = db_->open_file(id);
  const bool may_create = model.size() < kMaxWorkloadFiles;

  const std::uint64_t dice = below(100);
  if (dice < 2 && takes_checkpoints_) {
    db_->checkpoint();
    note_durable();
  } else if (dice < 10) {
    db_.flush_log();
    note_durable();
  } else if (dice < 11 && may_create) {
    model[db_->create_file(Persistence::kLogged)->id()] = {};
  } else if (dice < 15 && may_create) {
    build_in_bulk(model);
  } else if (dice == 15 && id >= kFirstOrdinaryFileId) {
    drop(model, id);
  } else if (dice == 16) {
    truncate(model, *file);
  } else if (dice < 35 || file->page_count() == 0) {
    extend(model, *file);
  } else {
    change_pages(model, *file);
  }
  states_.push_back(std::move(model));
}

void RandomWorkload::note_durable() {
  if (!db_.files.is_power_cut()) states_.erase(states_.begin(), states_.end() - 1);
}

bool RandomWorkload::adopt_recovered_state() {
  const Model found = read_files();
  const Model trimmed = without_trailing_zeros(found);
  const bool is_allowed = std::ranges::any_of(
      states_, [&](const Model& state) { return without_trailing_zeros(state) == trimmed; });
  states_ = {found};
  return is_allowed;
}

void RandomWorkload::change_pages(Model& model, DataFile& file) {
  std::map<PageNo, WriteGuard> guards;
  PageChanges changes(db_->pool());
  for (std::uint64_t left = 1 + below(3); left > 0; --left) {
    const auto page = static_cast<PageNo>(below(file.page_count()));
    if (!guards.contains(page)) guards[page] = db_->pool().write(file, page);
    const AddToCounter op{1 + below(1000)};
    changes.add(guards[page], op);
    model[file.id()][page] += op.amount;
  }
  changes.apply();
}

void RandomWorkload::extend(Model& model, DataFile& file) {
  db_->pool().extend(file).release();
  model[file.id()].push_back(0);
}

void RandomWorkload::truncate(Model& model, DataFile& file) {
  const auto page_count = static_cast<PageNo>(below(file.page_count() + 1));
  db_->truncate_file(file, page_count);
  model[file.id()].resize(page_count);
}

void RandomWorkload::build_in_bulk(Model& model) {
  std::vector<std::uint64_t> counters(1 + below(24));
  std::string pages(counters.size() * kPageBytes, '\0');
  for (std::size_t page = 0; page < counters.size(); ++page) {
    counters[page] = below(1000);
    store(&pages[page * kPageBytes + kPageHeaderBytes], counters[page]);
  }
  BulkWriter writer(*db_, Persistence::kLogged);
  writer.write(writer.allocate(static_cast<PageNo>(counters.size())), pages);
  model[writer.finish()->id()] = counters;
}

void RandomWorkload::drop(Model& model, FileId file) {
  db_->drop_file(file);
  // It reports no failure.
  if (sql_state_of([&] { db_->open_file(file); }) == "XX001") model.erase(file);
}

RandomWorkload::Model RandomWorkload::read_files() {
  Model found;
  for (const std::string& name : db_.files.list(db_.directory + "/data")) {
    const std::shared_ptr<DataFile> file = db_->open_file(FileId{number_of_file(name).value()});
    std::vector<std::uint64_t>& counters = found[file->id()];
    for (PageNo page = 0; page < file->page_count(); ++page) {
      counters.push_back(db_.counter(*file, page));
    }
  }
  return found;
}

}  // namespace sw::test
