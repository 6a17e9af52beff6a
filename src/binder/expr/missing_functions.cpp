#include "binder/expr/missing_functions.h"

#include <fmt/core.h>

namespace sw {
namespace {

// Each name has a blank on both sides.
constexpr std::string_view kMissingFunctionNames =
    // Mathematics and statistics.
    " acosd acosh asind asinh atand atan2d atanh cosd cotd factorial sind tand"
    " corr covar_pop covar_samp regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope"
    " regr_sxx regr_sxy regr_syy"
    // Strings and dates.
    " bit_count convert get_bit set_bit set_byte is_normalized normalize parse_ident regexp_instr"
    " to_ascii to_number unistr timeofday"
    // Arrays, ranges and enums.
    " array_fill trim_array multirange range_agg range_intersect_agg"
    " enum_first enum_last enum_range"
    // JSON.
    " json_object json_populate_record json_populate_recordset json_to_record json_to_recordset"
    " jsonb_object jsonb_populate_record jsonb_populate_recordset jsonb_to_record"
    " jsonb_to_recordset jsonb_set_lax jsonb_path_exists jsonb_path_match jsonb_path_query"
    " jsonb_path_query_array jsonb_path_query_first @?"
    // Networks and geometry.
    " abbrev broadcast hostmask inet_merge netmask set_masklen"
    " area box circle lseg path point polygon <-> ~="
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
