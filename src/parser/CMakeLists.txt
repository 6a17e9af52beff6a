find_library(PG_QUERY_LIBRARY pg_query REQUIRED)
find_package(simdjson REQUIRED)

sapwood_layer(parser ${PG_QUERY_LIBRARY} simdjson::simdjson)
