// The bytes in which a catalog object is stored: the format's number, the object's kind, and then
// the size of its tagged fields and the fields. They name types, functions and access methods in
// ways that outlast a release.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "catalog/entries/catalog_object.h"
#include "table/table.h"

namespace sw {

class FunctionRegistry;
class UserTypes;

struct ObjectFiles {
  TableFiles table;
  FileId index = FileId::kNone;
  bool index_is_valid = true;
};

struct DecodedObject {
  // A table or an index is not open yet; the ids of its files are given instead.
  std::shared_ptr<CatalogObject> object;
  ObjectFiles files;
  // The highest that was allocated for it, those of its constraints included.
  Oid highest_oid = kNoOid;
};

struct EncodedObject {
  std::string bytes;
  // All that were allocated for it.
  std::vector<Oid> own_oids;
};

EncodedObject encode_object(const CatalogObject& object);

// In the order given. The types among them join `types`. With `new_oids` the result is a clone.
// Throws XX001 for bytes that make no sense, and 0A000 for a later format.
std::vector<DecodedObject> decode_objects(std::span<const std::string> encoded,
                                          const FunctionRegistry& functions, UserTypes& types,
                                          const std::unordered_map<Oid, Oid>* new_oids = nullptr);

}  // namespace sw
