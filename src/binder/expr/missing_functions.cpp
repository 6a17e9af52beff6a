#include "binder/expr/missing_functions.h"

#include <fmt/core.h>

namespace sw {
namespace {

// Each name has a blank on both sides.
constexpr std::string_view kMissingFunctionNames =
    // Strings and dates.
    " bit_count convert is_normalized normalize parse_ident to_ascii to_number unistr timeofday"
    " show_trgm strict_word_similarity word_similarity"
    // Ranges.
    " multirange range_agg range_intersect_agg"
    // JSON. The functions that give records work only in FROM.
    " json_populate_record json_populate_recordset json_to_record json_to_recordset"
    " jsonb_populate_record jsonb_populate_recordset jsonb_to_record"
    " jsonb_to_recordset jsonb_set_lax jsonb_path_exists jsonb_path_match jsonb_path_query"
    " jsonb_path_query_array jsonb_path_query_first @?"
    // Networks and geometry.
    " abbrev inet_merge circle line lseg path polygon"
    // Text search and XML.
    " phraseto_tsquery plainto_tsquery setweight to_tsquery to_tsvector ts_headline ts_rank"
    " ts_rank_cd websearch_to_tsquery @@ xmlagg xpath xpath_exists"
    // The system.
    " current_query inet_client_addr inet_client_port inet_server_addr inet_server_port"
    " pg_column_size pg_current_snapshot pg_current_wal_lsn pg_export_snapshot pg_notify"
    " pg_postmaster_start_time pg_reload_conf pg_size_bytes pg_sleep_for pg_sleep_until ";

}  // namespace

bool is_missing_function(std::string_view name) {
  if (name.find(' ') != std::string_view::npos) return false;
  return kMissingFunctionNames.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

}  // namespace sw
