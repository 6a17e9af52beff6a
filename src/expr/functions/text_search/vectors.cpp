// The functions on tsvector, and its matching and ranking.
#include <algorithm>
#include <set>
#include <utility>

#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "expr/text_search/ranking.h"
#include "types/array.h"

namespace sw::fts {
namespace {

// The argument is one lexeme, or an array of them in which NULLs are ignored.
std::set<Bytes> listed_lexemes(const Call& call, std::size_t index) {
  if (!call.type(index).is_array()) return {call.bytes(index)};
  std::set<Bytes> lexemes;
  for (const Value element : ArrayView(call[index])) {
    if (!element.is_null()) lexemes.insert(element.as_bytes());
  }
  return lexemes;
}

int require_weight(Value letter, SqlState state) {
  const int weight = weight_named(static_cast<char>(letter.as_int()));
  if (weight < 0) throw SqlError(state, "unrecognized weight").hint("Use A, B, C or D.");
  return weight;
}

// Writes what `convert` makes of each entry of the first argument.
Value convert_entries(const Call& call,
                      FunctionRef<void(const VectorEntry&, VectorWriter&)> convert) {
  VectorWriter writer;
  for (const VectorEntry entry : VectorView(call[0]).entries()) convert(entry, writer);
  return writer.finish(call.arena());
}

Value strip_vector(const Call& call) {
  return convert_entries(
      call, [](const VectorEntry& entry, VectorWriter& out) { out.add_lexeme(entry.lexeme); });
}

Value set_weight(const Call& call) {
  // PostgreSQL gives this mistake no SQLSTATE of its own.
  const int weight = require_weight(call[1], SqlState::kInternalError);
  const bool is_for_all = call.args.size() == 2;
  const std::set<Bytes> chosen = is_for_all ? std::set<Bytes>() : listed_lexemes(call, 2);
  return convert_entries(call, [&](const VectorEntry& entry, VectorWriter& out) {
    if (!is_for_all && !chosen.contains(entry.lexeme)) return out.add_entry(entry);
    out.add_lexeme(entry.lexeme);
    for (const Position old : entry.positions())
      out.add_position(Position::at(old.place(), weight));
  });
}

Value delete_lexemes(const Call& call) {
  const std::set<Bytes> unwanted = listed_lexemes(call, 1);
  return convert_entries(call, [&](const VectorEntry& entry, VectorWriter& out) {
    if (!unwanted.contains(entry.lexeme)) out.add_entry(entry);
  });
}

Value filter_by_weight(const Call& call) {
  std::array<bool, 4> is_wanted{};
  for (const Value letter : ArrayView(call[1])) {
    if (letter.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "weight array may not contain nulls");
    }
    is_wanted[require_weight(letter, SqlState::kInvalidParameterValue)] = true;
  }
  return convert_entries(call, [&](const VectorEntry& entry, VectorWriter& out) {
    bool is_added = false;
    for (const Position position : entry.positions()) {
      if (!is_wanted[position.weight()]) continue;
      if (!std::exchange(is_added, true)) out.add_lexeme(entry.lexeme);
      out.add_position(position);
    }
  });
}

// The second document's places go on from the first's last.
Value concatenate_vectors(const Call& call) {
  const VectorView left(call[0]);
  const VectorView right(call[1]);
  int shift = 0;
  for (const VectorEntry entry : left.entries()) {
    for (const Position position : entry.positions()) shift = std::max(shift, position.place());
  }
  VectorWriter out;
  std::size_t next = 0;
  for (const VectorEntry entry : right.entries()) {
    bool is_shared = false;
    for (; next < left.size() && left[next].lexeme <= entry.lexeme; ++next) {
      out.add_entry(left[next]);
      is_shared = left[next].lexeme == entry.lexeme;
    }
    if (!is_shared) out.add_lexeme(entry.lexeme);
    for (const Position position : entry.positions()) {
      out.add_position(Position::at(position.place() + shift, position.weight()));
    }
  }
  for (; next < left.size(); ++next) out.add_entry(left[next]);
  return out.finish(call.arena());
}

Value vector_to_array(const Call& call) {
  std::vector<Value> lexemes;
  for (const VectorEntry entry : VectorView(call[0]).entries()) {
    lexemes.push_back(Value::from_bytes(entry.lexeme));
  }
  return make_array(lexemes, call.arena());
}

Value array_to_vector(const Call& call) {
  constexpr SqlState kZeroLengthString = sql_state("2200F");
  std::vector<Occurrence> occurrences;
  for (const Value element : ArrayView(call[0])) {
    if (element.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "lexeme array may not contain nulls");
    }
    if (element.as_bytes().empty()) {
      throw SqlError(kZeroLengthString, "lexeme array may not contain empty strings");
    }
    occurrences.push_back({element.as_bytes(), {}});
  }
  return make_vector(std::move(occurrences), call.arena());
}

std::vector<Value> list_vector_entries(const Call& call, Arena& arena) {
  std::vector<Value> rows;
  for (const VectorEntry entry : VectorView(call[0]).entries()) {
    std::vector<Value> places;
    std::vector<Value> weights;
    for (const Position position : entry.positions()) {
      places.push_back(Value::from_int(position.place()));
      const char letter = weight_letter(position.weight());
      weights.push_back(Value::from_bytes(arena.copy({&letter, 1})));
    }
    rows.push_back(Value::from_bytes(entry.lexeme));
    for (const std::vector<Value>* column : {&places, &weights}) {
      rows.push_back(column->empty() ? Value() : make_array(*column, arena));
    }
  }
  return rows;
}

template <std::size_t kVectorIndex>
Value match_vector(const Call& call) {
  InterruptPacer pacer(call.context.interrupt);
  const QueryTree query = read_query(call[1 - kVectorIndex], call.arena());
  return Value::from_bool(vector_matches(VectorView(call[kVectorIndex]), query, pacer));
}

// A negative one keeps its default.
void read_rank_weights(const ArrayView& array, RankOptions& options, Arena& arena) {
  if (array.dimensions().size() != 1) {
    throw SqlError(SqlState::kArraySubscriptError, "array of weight must be one-dimensional");
  }
  if (array.size() < options.weights.size()) {
    throw SqlError(SqlState::kArraySubscriptError, "array of weight is too short");
  }
  const std::span<const Value> given = array.to_values(arena);
  if (std::ranges::any_of(given, &Value::is_null)) {
    throw SqlError(SqlState::kNullValueNotAllowed, "array of weight must not contain nulls");
  }
  for (std::size_t i = 0; i < options.weights.size(); ++i) {
    const double weight = given[i].as_double();
    if (weight > 1) throw SqlError(SqlState::kInvalidParameterValue, "weight out of range");
    if (weight >= 0) options.weights[i] = static_cast<float>(weight);
  }
}

template <auto kRank>
Value rank_vector(const Call& call) {
  RankOptions options;
  Row args = call.args;
  if (call.type(0).is_array()) {
    read_rank_weights(ArrayView(args[0]), options, call.arena());
    args = args.subspan(1);
  }
  if (args.size() > 2) options.normalization = args[2].as_int();
  InterruptPacer pacer(call.context.interrupt);
  return Value::from_double(
      kRank(VectorView(args[0]), read_query(args[1], call.arena()), options, pacer));
}

}  // namespace
}  // namespace sw::fts

namespace sw {

void add_tsvector_functions(FunctionRegistry& registry) {
  registry.add("length(tsvector) -> int4", [](const Call& call) {
    return Value::from_int(static_cast<std::int64_t>(fts::VectorView(call[0]).size()));
  });
  registry.add("strip(tsvector) -> tsvector", fts::strip_vector);
  registry.add("setweight(tsvector, char) -> tsvector", fts::set_weight);
  registry.add("setweight(tsvector, char, text[]) -> tsvector", fts::set_weight);
  registry.add("ts_delete(tsvector, text) -> tsvector", fts::delete_lexemes);
  registry.add("ts_delete(tsvector, text[]) -> tsvector", fts::delete_lexemes);
  registry.add("ts_filter(tsvector, char[]) -> tsvector", fts::filter_by_weight);
  registry.add("||(tsvector, tsvector) -> tsvector", fts::concatenate_vectors);
  registry.add("tsvector_concat(tsvector, tsvector) -> tsvector", fts::concatenate_vectors);
  registry.add("tsvector_to_array(tsvector) -> text[]", fts::vector_to_array);
  registry.add("array_to_tsvector(text[]) -> tsvector", fts::array_to_vector);
  registry.add_set_returning("unnest(tsvector) -> lexeme text, positions int2[], weights text[]",
                             listed_rows<fts::list_vector_entries>);

  for (const std::string name : {"@@", "@@@"}) {
    registry.add(name + "(tsvector, tsquery) -> bool", fts::match_vector<0>)
        .asks(SearchStrategy::kMatchesQuery);
    registry.add(name + "(tsquery, tsvector) -> bool", fts::match_vector<1>)
        .asks(SearchStrategy::kMatchesQuery);
  }
  registry.add("ts_match_vq(tsvector, tsquery) -> bool", fts::match_vector<0>);
  registry.add("ts_match_qv(tsquery, tsvector) -> bool", fts::match_vector<1>);
  for (const std::string parameters :
       {"tsvector, tsquery", "tsvector, tsquery, int4", "float4[], tsvector, tsquery",
        "float4[], tsvector, tsquery, int4"}) {
    registry.add("ts_rank(" + parameters + ") -> float4", fts::rank_vector<fts::frequency_rank>);
    registry.add("ts_rank_cd(" + parameters + ") -> float4",
                 fts::rank_vector<fts::cover_density_rank>);
  }
}

}  // namespace sw
