#include <utility>

#include <sapwood/rows.h>

#include "api/handles.h"

namespace sapwood {

Rows::Rows(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Rows::Rows(Rows&&) noexcept = default;
Rows& Rows::operator=(Rows&&) noexcept = default;
Rows::~Rows() = default;

bool Rows::next() {
  return sw::unless_moved(impl_).use(
      [](sw::EmbeddedSession& session, sw::RowsPart& part) { return session.next(*part.rows); });
}

std::size_t Rows::column_count() const {
  return sw::unless_moved(impl_).use(
      [](auto&, const sw::RowsPart& part) { return part.rows->column_count(); });
}

std::string Rows::column_name(std::size_t column) const {
  return sw::unless_moved(impl_).use(
      [&](auto&, const sw::RowsPart& part) { return part.rows->column(column).name; });
}

std::string Rows::column_type(std::size_t column) const {
  return sw::unless_moved(impl_).use([&](auto&, const sw::RowsPart& part) {
    return sw::display_name(part.rows->column(column).type);
  });
}

Value Rows::value(std::size_t column) const {
  return sw::unless_moved(impl_).use(
      [&](auto&, const sw::RowsPart& part) { return part.rows->value(column); });
}

Value Rows::value(std::string_view column) const {
  return sw::unless_moved(impl_).use([&](auto&, const sw::RowsPart& part) {
    return part.rows->value(part.rows->find_column(column));
  });
}

}  // namespace sapwood
