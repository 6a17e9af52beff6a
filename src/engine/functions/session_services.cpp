#include "engine/functions/session_services.h"

#include <algorithm>

#include "base/clock.h"
#include "engine/session_state.h"

namespace sw {

SessionServices::SessionServices(SessionState& session)
    : session_(session), advisory_locks_(session.txn) {}

std::mt19937_64& SessionServices::random_generator() {
  if (!random_generator_) {
    std::random_device entropy;
    std::seed_seq seed{entropy(), entropy(), entropy(), entropy()};
    random_generator_ = std::make_unique<std::mt19937_64>(seed);
  }
  return *random_generator_;
}

std::int64_t SessionServices::transaction_start_us() const { return session_.block.start_us(); }

std::int64_t SessionServices::statement_start_us() const { return session_.clock.start_us(); }

std::string SessionServices::database_name() const { return session_.catalog.database_name(); }

std::string SessionServices::current_user() const { return session_.catalog.user(); }

std::string SessionServices::session_user() const { return session_.catalog.session_user(); }

std::int32_t SessionServices::backend_pid() const { return session_.listing.key().pid; }

std::vector<std::string> SessionServices::current_schemas(bool implicit) const {
  std::vector<std::string> names;
  for (const SchemaPtr& schema : session_.catalog.search_path(implicit)) {
    names.push_back(schema->name);
  }
  return names;
}

double SessionServices::similarity_threshold(SearchStrategy strategy) const {
  const SettingValues& settings = session_.settings.values();
  switch (strategy) {
    case SearchStrategy::kSimilar:
      return settings.similarity_threshold;
    case SearchStrategy::kHasSimilarPart:
    case SearchStrategy::kSimilarToPartOf:
      return settings.word_similarity_threshold;
    case SearchStrategy::kHasSimilarWords:
    case SearchStrategy::kSimilarToWordsOf:
      return settings.strict_word_similarity_threshold;
    default:
      return 0;
  }
}

void SessionServices::sleep_ms(std::int64_t duration_ms) {
  constexpr std::int64_t kLongestParkMs = 60'000;
  const std::int64_t start_us = monotonic_us();
  for (std::int64_t slept_ms = 0; slept_ms < duration_ms;) {
    session_.interrupt.park(std::min(duration_ms - slept_ms, kLongestParkMs));
    slept_ms = (monotonic_us() - start_us) / 1000;
  }
}

}  // namespace sw
