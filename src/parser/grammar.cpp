#include "parser/grammar.h"

#include <csignal>

#include <pg_query.h>

#include "base/scope_exit.h"
#include "base/sql_error.h"
#include "parser/complexity.h"

// Exported by the library, but missing from its header.
extern "C" {
extern __thread std::sig_atomic_t pg_query_initialized;
void MemoryContextInit();
void SetDatabaseEncoding(int encoding);
}

namespace sw {
namespace {

// Left to itself, the library takes a new pthread key for every thread and never returns it, so a
// thousand connections would leave the process with none. We set up and free its state instead.
class GrammarThreadState {
 public:
  GrammarThreadState() {
    constexpr int kUtf8 = 6;
    pg_query_initialized = 1;
    MemoryContextInit();
    SetDatabaseEncoding(kUtf8);
  }
  GrammarThreadState(const GrammarThreadState&) = delete;
  GrammarThreadState& operator=(const GrammarThreadState&) = delete;
  ~GrammarThreadState() { pg_query_exit(); }
};

// The library drops the SQLSTATE, so the few that are not 42601 are told by their messages.
SqlState state_of_grammar_error(std::string_view message) {
  struct Rule {
    std::string_view phrase;
    SqlState state;
  };
  static constexpr Rule kRules[] = {
      {"memory exhausted", SqlState::kStatementTooComplex},
      {"not implemented", SqlState::kFeatureNotSupported},
      {"not yet implemented", SqlState::kFeatureNotSupported},
      {"no longer supported", SqlState::kFeatureNotSupported},
      {"constraints cannot be marked", SqlState::kFeatureNotSupported},
      {"frame start", SqlState::kWindowingError},
      {"frame end", SqlState::kWindowingError},
      {"invalid byte sequence", SqlState::kCharacterNotInRepertoire},
      {"precision for type float", SqlState::kInvalidParameterValue},
      {"is reserved", SqlState::kReservedName},
      {"cannot be used as a role name", SqlState::kReservedName},
  };
  // What follows is the client's own text.
  message = message.substr(0, message.find(" at or near "));
  for (const Rule& rule : kRules) {
    if (message.find(rule.phrase) != std::string_view::npos) return rule.state;
  }
  return SqlState::kSyntaxError;
}

// `position` counts characters from 1, and is 0 if unknown.
int byte_offset_of(int position, std::string_view text) {
  if (position <= 0) return -1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_character = (text[i] & 0xC0) != 0x80;
    if (starts_character && --position == 0) return static_cast<int>(i);
  }
  return static_cast<int>(text.size());
}

}  // namespace

std::string run_grammar(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw SqlError(SqlState::kCharacterNotInRepertoire,
                   "invalid byte sequence for encoding \"UTF8\": 0x00");
  }
  check_complexity(text);

  static thread_local const GrammarThreadState state;
  const PgQueryParseResult result = pg_query_parse(std::string(text).c_str());
  const ScopeExit free_result([&] { pg_query_free_parse_result(result); });
  if (result.error != nullptr) {
    throw SqlError(state_of_grammar_error(result.error->message), result.error->message)
        .at(byte_offset_of(result.error->cursorpos, text));
  }
  return result.parse_tree;
}

}  // namespace sw
