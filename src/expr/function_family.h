// The families of built-in functions. Each is one file, and one line in function_registry.cpp.
#pragma once

#include "expr/function_registry.h"

namespace sw {

void add_comparison_functions(FunctionRegistry& registry);
void add_cast_functions(FunctionRegistry& registry);
void add_integer_functions(FunctionRegistry& registry);
void add_float_functions(FunctionRegistry& registry);
void add_numeric_functions(FunctionRegistry& registry);
void add_random_functions(FunctionRegistry& registry);
void add_string_functions(FunctionRegistry& registry);
void add_binary_string_functions(FunctionRegistry& registry);
void add_formatting_functions(FunctionRegistry& registry);
void add_like_functions(FunctionRegistry& registry);
void add_datetime_operators(FunctionRegistry& registry);
void add_session_functions(FunctionRegistry& registry);
void add_series_functions(FunctionRegistry& registry);
void add_datetime_functions(FunctionRegistry& registry);
void add_datetime_field_functions(FunctionRegistry& registry);
void add_array_functions(FunctionRegistry& registry);
void add_range_functions(FunctionRegistry& registry);
void add_multirange_functions(FunctionRegistry& registry);
void add_bit_string_functions(FunctionRegistry& registry);
void add_timetz_functions(FunctionRegistry& registry);
void add_money_functions(FunctionRegistry& registry);
void add_mac_address_functions(FunctionRegistry& registry);
void add_lsn_functions(FunctionRegistry& registry);
void add_snapshot_functions(FunctionRegistry& registry);
void add_json_path_functions(FunctionRegistry& registry);
void add_regex_functions(FunctionRegistry& registry);
void add_tsvector_functions(FunctionRegistry& registry);
void add_tsquery_functions(FunctionRegistry& registry);
void add_document_functions(FunctionRegistry& registry);
void add_search_debugging_functions(FunctionRegistry& registry);
void add_json_access_functions(FunctionRegistry& registry);
void add_json_editing_functions(FunctionRegistry& registry);
void add_json_building_functions(FunctionRegistry& registry);
void add_date_formatting_functions(FunctionRegistry& registry);
void add_date_reading_functions(FunctionRegistry& registry);
void add_number_formatting_functions(FunctionRegistry& registry);
void add_number_reading_functions(FunctionRegistry& registry);
void add_hashing_functions(FunctionRegistry& registry);
void add_network_functions(FunctionRegistry& registry);
void add_geometric_functions(FunctionRegistry& registry);
void add_enum_functions(FunctionRegistry& registry);
void add_array_shape_functions(FunctionRegistry& registry);
void add_json_record_functions(FunctionRegistry& registry);
void add_standard_json_functions(FunctionRegistry& registry);
void add_degree_functions(FunctionRegistry& registry);
void add_operator_names(FunctionRegistry& registry);

void add_simple_aggregates(FunctionRegistry& registry);
void add_sum_aggregates(FunctionRegistry& registry);
void add_collecting_aggregates(FunctionRegistry& registry);
void add_ordered_set_aggregates(FunctionRegistry& registry);
void add_regression_aggregates(FunctionRegistry& registry);
void add_window_functions(FunctionRegistry& registry);

}  // namespace sw
