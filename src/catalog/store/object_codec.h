// The bytes in which a catalog object is stored. They begin with a format version, and name types,
// functions and access methods in ways that outlast a release.
#pragma once

#include "catalog/entries/catalog_object.h"
#include "table/table.h"

namespace sw {

class FunctionRegistry;
class UserTypes;

struct DecodedObject {
  // A table or an index is not open yet; the ids of its files are given instead.
  std::shared_ptr<CatalogObject> object;
  TableFiles table_files;
  FileId index_file = FileId::kNone;
  bool index_is_valid = true;
  // The highest that it mentions, those of its constraints included.
  Oid highest_oid = kNoOid;
};

std::string encode_object(const CatalogObject& object);

// Such objects must be decoded before those that use their types.
bool encodes_type(Bytes bytes);

// Throws XX001 for bytes that make no sense, and 0A000 for a later format. A type joins `types`.
DecodedObject decode_object(Bytes bytes, const FunctionRegistry& functions, UserTypes& types);

}  // namespace sw
