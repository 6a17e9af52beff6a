// The result of a query, read a row at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include <sapwood/value.h>

namespace sapwood {

// A query that only reads is computed as its rows are taken. If its connection is given other work
// meanwhile, the remaining rows are first set aside, on disk if they are many. A statement that
// writes has finished, and outside a transaction has committed, before its Rows is returned.
// Rolling back a Transaction stops its query, and next() may then throw 24000.
class Rows {
 public:
  Rows(Rows&&) noexcept;
  Rows& operator=(Rows&&) noexcept;
  ~Rows();

  // Moves to the next row, at first to the first. Returns false if there is none.
  bool next();

  std::size_t column_count() const;
  // Columns count from zero. One that does not exist throws 42703.
  std::string column_name(std::size_t column) const;
  // As SQL spells it: "character varying(20)".
  std::string column_type(std::size_t column) const;

  // Throws 24000 unless the latest next() returned true, and 42702 for a name that two columns
  // have.
  Value value(std::size_t column) const;
  Value value(std::string_view column) const;

  // See Value::as().
  template <typename T>
  T get(std::size_t column) const {
    return value(column).as<T>();
  }
  template <typename T>
  T get(std::string_view column) const {
    return value(column).as<T>();
  }

 private:
  friend class Statement;
  struct Impl;
  explicit Rows(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace sapwood
