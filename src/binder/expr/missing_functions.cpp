#include "binder/expr/missing_functions.h"

#include <algorithm>

#include <fmt/core.h>

namespace sw {
namespace {

// Each name has a blank on both sides.
constexpr std::string_view kMissingFunctionNames =
    // Strings and dates.
    " is_normalized normalize parse_ident pg_collation_for to_ascii unistr"
    " armor dearmor ~<~ ~<=~ ~>=~ ~>~"
    // JSON. The functions that give records work only in FROM.
    " json_to_record json_to_recordset jsonb_to_record"
    " jsonb_to_recordset jsonb_set_lax"
    // Networks and geometry.
    " abbrev inet_merge inet_same_family circle diagonal diameter isclosed isopen"
    " line lseg npoints path pclose polygon popen radius slope ##"
    // XML.
    " cursor_to_xml database_to_xml query_to_xml schema_to_xml table_to_xml xml_is_well_formed"
    " xmlagg xmlcomment xmlexists xpath xpath_exists"
    // Of PostgreSQL 16 to 18.
    " any_value array_reverse array_sample array_shuffle array_sort casefold crc32 crc32c date_add"
    " date_subtract erf erfc gamma lgamma pg_basetype pg_input_error_info pg_input_is_valid"
    " random_normal to_bin to_oct to_regtypemod uuid_extract_timestamp uuid_extract_version uuidv4"
    " uuidv7"
    // The system.
    " aclexplode brin_desummarize_range brin_summarize_new_values brin_summarize_range"
    " current_query gin_clean_pending_list has_language_privilege"
    " has_parameter_privilege has_server_privilege has_tablespace_privilege has_type_privilege"
    " inet_client_addr inet_client_port inet_server_addr inet_server_port makeaclitem mxid_age"
    " pg_client_encoding pg_column_compression pg_column_size pg_conf_load_time"
    " pg_create_restore_point pg_export_snapshot pg_filenode_relation"
    " pg_get_keywords pg_get_object_address pg_identify_object"
    " pg_index_column_has_property pg_index_has_property pg_indexam_has_property pg_jit_available"
    " pg_promote pg_read_binary_file pg_read_file pg_relation_filenode"
    " pg_relation_filepath pg_reload_conf pg_rotate_logfile pg_size_bytes pg_sleep_for"
    " pg_sleep_until pg_stat_file pg_switch_wal"
    " row_security_active to_regcollation ";

// Of these families, any member that is not registered is missing.
constexpr std::string_view kMissingFunctionPrefixes[] = {
    "pg_backup_",    "pg_control_",     "pg_current_",    "pg_last_", "pg_logical_", "pg_ls_",
    "pg_partition_", "pg_replication_", "pg_tablespace_", "pg_wal",   "pg_xact_",    "pgp_"};

}  // namespace

bool is_missing_function(std::string_view name) {
  if (name.find(' ') != std::string_view::npos) return false;
  const auto is_its_family = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return kMissingFunctionNames.find(fmt::format(" {} ", name)) != std::string_view::npos ||
         std::ranges::any_of(kMissingFunctionPrefixes, is_its_family);
}

}  // namespace sw
