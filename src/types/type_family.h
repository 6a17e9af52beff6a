// How the families of built-in types enter the registry.
#pragma once

#include <memory>
#include <vector>

#include "types/builtin_types.h"

namespace sw {

class TypeList {
 public:
  // Also adds the type of its arrays, unless `array_oid` is zero.
  const Type* add(std::unique_ptr<Type> type, Oid array_oid);
  // Requires: it has been added.
  const Type* get(Oid oid) const;

  const std::vector<std::unique_ptr<Type>>& all() const { return types_; }

 private:
  std::vector<std::unique_ptr<Type>> types_;
};

void add_boolean_type(TypeList& types);
void add_integer_types(TypeList& types);
void add_system_types(TypeList& types);
void add_float_types(TypeList& types);
void add_numeric_type(TypeList& types);
void add_string_types(TypeList& types);
void add_bit_string_types(TypeList& types);
void add_bytea_type(TypeList& types);
void add_uuid_type(TypeList& types);
void add_datetime_types(TypeList& types);
void add_interval_type(TypeList& types);
void add_timetz_type(TypeList& types);
void add_money_type(TypeList& types);
void add_mac_address_types(TypeList& types);
void add_lsn_type(TypeList& types);
void add_transaction_types(TypeList& types);
void add_json_path_type(TypeList& types);
void add_vector_types(TypeList& types);
void add_record_type(TypeList& types);
void add_json_types(TypeList& types);
void add_text_search_types(TypeList& types);
void add_range_types(TypeList& types);
void add_network_types(TypeList& types);
void add_geometric_types(TypeList& types);
void add_pseudo_types(TypeList& types);

}  // namespace sw
