#include "index/gin/gin_keys.h"

namespace sw::gin {

GinKeys::GinKeys(const IndexShape& shape) {
  for (const IndexColumn& column : shape.keys) {
    columns_.push_back({column.key, find_operator_class(column)});
  }
}

void GinKeys::for_each_key(Row values, FunctionRef<void(Bytes key)> visit) const {
  std::string key;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (values[i].is_null()) continue;
    const Column& column = columns_[i];
    key = key_start(i, KeyKind::kElement);
    if (column.operator_class == nullptr) {
      append_key_column(column.key, values[i], key);
      visit(key);
      continue;
    }

    bool is_empty = true;
    column.operator_class->extract(*column.key.type, values[i], [&](Bytes element) {
      is_empty = false;
      key.resize(1);
      visit(key.append(element));
    });
    visit(key = key_start(i, KeyKind::kAnyValue));
    if (is_empty) visit(key = key_start(i, KeyKind::kEmptyValue));
  }
}

}  // namespace sw::gin
