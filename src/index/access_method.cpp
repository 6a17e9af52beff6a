#include "index/access_method.h"

#include <array>

#include "index/brin/brin_method.h"
#include "index/btree/btree_method.h"
#include "index/gin/gin_method.h"
#include "index/gist/gist_method.h"
#include "index/gist/page_ops.h"
#include "index/hash/hash_method.h"
#include "index/tree/page_ops.h"

namespace sw {

const AccessMethod* find_access_method(std::string_view name) {
  static const std::array kMethods = {
      &btree_method(), &hash_method(), &gin_method(), &gist_method(), &brin_method(),
  };
  for (const AccessMethod* method : kMethods) {
    if (method->traits().name == name) return method;
  }
  return nullptr;
}

void register_index_redo(RedoRegistry& registry) {
  tree::register_page_ops(registry);
  gist::register_page_ops(registry);
}

}  // namespace sw
