// The operator classes that extensions bring: their names and oids, which never change. The access
// methods implement them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "index/index_shape.h"
#include "types/extensions/extension.h"

namespace sw {

struct ExtensionClass {
  Oid oid;
  const Extension* extension;
  std::string_view method;
  std::string name;
  const Type* type;
  bool is_default;
};

std::span<const ExtensionClass> extension_classes();
// The one that the column names, or else the default for its type. Null if no extension has it.
const ExtensionClass* extension_class_of(std::string_view method, const IndexColumn& column);

}  // namespace sw
