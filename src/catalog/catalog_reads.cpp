#include "catalog/catalog_reads.h"

#include <algorithm>

#include "base/injection.h"
#include "catalog/catalog_snapshot.h"

namespace sw {

template <typename Question, typename Answer>
void CatalogReads::note(std::map<Question, Answer>& answers, const Question& question,
                        const Answer& answer) {
  const Answer& first = answers.try_emplace(question, answer).first->second;
  if (first != answer) suit_no_other_version_ = true;
}

void CatalogReads::note_object(Oid oid, const ObjectPtr& answer) {
  if (CatalogReads* reads = recording_) reads->note(reads->objects_, oid, answer);
}

void CatalogReads::note_name(const std::string& key, const ObjectPtr& answer) {
  if (CatalogReads* reads = recording_) reads->note(reads->names_, key, answer);
}

void CatalogReads::note_namesakes(const std::string& key, const std::vector<ObjectPtr>& answer) {
  if (CatalogReads* reads = recording_) reads->note(reads->namesakes_, key, answer);
}

void CatalogReads::note_dependents(Oid oid, std::optional<ObjectKind> kind,
                                   const std::vector<ObjectPtr>& answer) {
  if (CatalogReads* reads = recording_) reads->note(reads->dependents_, {oid, kind}, answer);
}

void CatalogReads::note_scan() {
  if (CatalogReads* reads = recording_) reads->suit_no_other_version_ = true;
}

bool CatalogReads::hold_in(const CatalogSnapshot& catalog, std::uint64_t& known_version) const {
  if (catalog.version() == known_version) return true;
  if (suit_no_other_version_ || !are_answered_alike_by(catalog)) return false;
  known_version = catalog.version();
  return true;
}

bool CatalogReads::are_answered_alike_by(const CatalogSnapshot& catalog) const {
  injection_point("catalog.repeat_reads");
  const auto has_object = [&](const auto& read) { return catalog.find(read.first) == read.second; };
  const auto has_name = [&](const auto& read) {
    return catalog.find_by_key(read.first) == read.second;
  };
  const auto has_namesakes = [&](const auto& read) {
    return catalog.namesakes_by_key(read.first) == read.second;
  };
  const auto has_dependents = [&](const auto& read) {
    return catalog.dependents_of(read.first.first, read.first.second) == read.second;
  };
  return std::ranges::all_of(names_, has_name) && std::ranges::all_of(objects_, has_object) &&
         std::ranges::all_of(namesakes_, has_namesakes) &&
         std::ranges::all_of(dependents_, has_dependents);
}

}  // namespace sw
