// The options of COPY, checked against each other and with their defaults filled in.
#pragma once

#include <string>
#include <vector>

#include "parser/ast/names.h"
#include "types/encoding.h"
#include "types/type.h"

namespace sw {

struct CopyColumn {
  std::string name;
  ColumnType type;
  bool force_quote = false;
  bool force_not_null = false;
  bool force_null = false;
};

struct CopyOptions {
  enum class Format : std::uint8_t { kText, kCsv, kBinary };
  enum class Header : std::uint8_t { kNone, kPresent, kMatch };

  bool is_csv() const { return format == Format::kCsv; }
  bool is_binary() const { return format == Format::kBinary; }

  Format format = Format::kText;
  Header header = Header::kNone;
  Encoding encoding = Encoding::kUtf8;
  char delimiter = '\t';
  char quote = '"';
  char escape = '"';
  std::string null_text = "\\N";
  std::vector<CopyColumn> columns;
};

// Opens the binary format; the flags and the size of a header extension follow.
inline constexpr std::string_view kBinaryCopySignature{"PGCOPY\n\377\r\n\0", 11};

CopyOptions read_copy_options(const ast::OptionList& list, bool is_from, Encoding client_encoding,
                              std::vector<CopyColumn> columns);

}  // namespace sw
