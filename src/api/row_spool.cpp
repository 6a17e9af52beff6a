#include "api/row_spool.h"

#include <algorithm>
#include <utility>

#include "api/conversions.h"
#include "base/scope_exit.h"
#include "engine/session_state.h"
#include "storage/storage.h"
#include "types/conversion.h"
#include "types/quoting.h"

namespace sw {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSpoolChunkBytes = kMiB;
// The signature, no flags, and no extension.
constexpr std::string_view kBinaryCopyStart = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0"sv;

// The first column of what a query about a table returns.
std::vector<std::string> ask_about(EmbeddedSession& session, std::string_view table,
                                   std::string_view sql) {
  const sapwood::Value arguments[] = {table};
  std::unique_ptr<RowBuffer> rows = session.open_rows();
  const ScopeExit close([&] { session.close_rows(std::move(rows)); });
  session.query(session.prepare(sql), arguments, *rows);
  std::vector<std::string> answers;
  while (session.next(*rows)) answers.push_back(rows->value(0).as<std::string>());
  return answers;
}

}  // namespace

RowSpool::RowSpool(EmbeddedSession& session, std::string_view table,
                   std::vector<std::string> columns)
    : session_(session), tail_(kBinaryCopyStart) {
  const std::string name = ask_about(session, table, "SELECT $1::text::regclass").at(0);
  if (columns.empty()) {
    columns = ask_about(session, table,
                        "SELECT attname FROM pg_catalog.pg_attribute "
                        "WHERE attrelid = $1::text::regclass AND attnum > 0 "
                        "AND NOT attisdropped AND attgenerated = '' ORDER BY attnum");
  }
  std::string list;
  for (const std::string& column : columns) {
    list += (list.empty() ? "" : ", ") + quote_identifier(column);
  }
  shape_ = session.prepare(fmt::format("SELECT {} FROM {}", list, name));
  copy_sql_ = fmt::format("COPY {} ({}) FROM STDIN (FORMAT binary)", name, list);
  for (const ResultColumn& column : shape_->query()->bound().result_columns) {
    types_.push_back(column.type.type);
  }
  needs_transaction_ = !std::ranges::all_of(types_, [](const Type* type) {
    return public_kind(*type) != PublicKind::kText || type->category() == TypeCategory::kString;
  });
}

void RowSpool::add(PublicValues row) {
  if (tail_.size() >= kSpoolChunkBytes) spill();
  const std::size_t size_before = tail_.size();
  ScopeExit on_failure([&] { tail_.resize(size_before); });
  if (needs_transaction_) {
    session_.convert([&](const FormatContext& format) { encode(row, format); });
  } else {
    encode(row, {});
  }
  on_failure.dismiss();
}

std::uint64_t RowSpool::finish() {
  const ScopeExit empty_afterwards([this] { clear(); });
  append_big_endian(std::int16_t{-1}, tail_);
  return session_.copy_in(copy_sql_, shape_, *this);
}

std::optional<Bytes> RowSpool::read() {
  if (read_bytes_ > file_bytes_) return std::nullopt;
  if (read_bytes_ == file_bytes_) {
    read_bytes_ += tail_.size();
    return tail_;
  }
  chunk_.resize(std::min<std::uint64_t>(kSpoolChunkBytes, file_bytes_ - read_bytes_));
  if (file_->read(read_bytes_, chunk_) != chunk_.size()) {
    throw corrupted("an appender's temporary file is too short");
  }
  read_bytes_ += chunk_.size();
  return chunk_;
}

void RowSpool::encode(PublicValues row, const FormatContext& format) {
  arena_.reset();
  const Row values = engine_values(row, types_, "column", format, arena_);
  append_big_endian(static_cast<std::int16_t>(values.size()), tail_);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].is_null()) {
      append_big_endian(std::int32_t{-1}, tail_);
      continue;
    }
    chunk_.clear();
    types_[i]->append_binary(values[i], format, chunk_);
    append_big_endian(static_cast<std::int32_t>(chunk_.size()), tail_);
    tail_ += chunk_;
  }
}

void RowSpool::spill() {
  if (file_ == nullptr) file_ = session_.state().database.storage().temp_space().create();
  file_->write(file_bytes_, tail_);
  file_bytes_ += tail_.size();
  tail_.clear();
}

void RowSpool::clear() {
  file_.reset();
  file_bytes_ = 0;
  read_bytes_ = 0;
  tail_ = kBinaryCopyStart;
}

}  // namespace sw
