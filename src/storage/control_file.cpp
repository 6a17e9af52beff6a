#include "storage/control_file.h"

#include <algorithm>
#include <bit>

#include "base/sql_error.h"
#include "io/checksum.h"
#include "io/file_format.h"
#include "io/file_system.h"
#include "storage/page.h"

namespace sw {
namespace {

constexpr std::string_view kControlMagic = "SAPW-CTL";

// Every format so far lays the control file out alike. Throws for a later one.
std::uint32_t read_folder_format(ByteReader& header, const std::string& path) {
  std::uint32_t format = kFolderFormat;
  if (const Bytes contents = ByteReader(header).rest(); contents.size() >= FileFormat::kBytes) {
    const auto found = ByteReader(contents.substr(kControlMagic.size())).fixed<std::uint32_t>();
    format = std::clamp<std::uint32_t>(found, 1, kFolderFormat);
  }
  FileFormat{kControlMagic, format}.verify(header, path);
  return format;
}

std::string encode_control_body(const ControlFile& control) {
  std::string body;
  ByteWriter out(body);
  out.fixed<std::uint32_t>(kPageBytes);
  out.fixed(control.identity.system_id);
  out.fixed(control.identity.timeline);
  out.fixed(control.identity.segment_bytes);
  out.fixed<std::uint8_t>(control.shut_down ? 1 : 0);
  out.fixed(control.redo);
  out.fixed(control.durable);
  out.fixed(control.cycle);
  out.fixed(control.next_file_id);
  out.varint(control.epochs.size());
  for (const Epoch& epoch : control.epochs) {
    out.fixed(epoch.number);
    out.fixed(epoch.start);
  }
  out.varint(control.files.size());
  for (const FileSummary& file : control.files) file.encode(out);
  out.varint(control.participants.size());
  for (const auto& [id, state] : control.participants) {
    out.fixed(id);
    out.sized(state);
  }
  return body;
}

}  // namespace

std::string ControlFile::encode() const {
  const std::string body = encode_control_body(*this);
  std::string contents;
  ByteWriter out(contents);
  FileFormat{kControlMagic, format}.write(out);
  out.fixed(checksum(body));
  out.bytes(body);
  return contents;
}

ControlFile ControlFile::decode(Bytes contents, const std::string& path) {
  ByteReader header(contents);
  const std::uint32_t format = read_folder_format(header, path);
  const auto stored_checksum = header.fixed<std::uint64_t>();
  const Bytes body = header.rest();
  if (checksum(body) != stored_checksum) {
    throw corrupted(fmt::format("incorrect checksum in control file \"{}\"", path));
  }

  ByteReader in(body);
  if (const auto page_bytes = in.fixed<std::uint32_t>(); page_bytes != kPageBytes) {
    throw unsupported(fmt::format("a page size of {} bytes", page_bytes));
  }
  ControlFile control{.format = format};
  control.identity.system_id = in.fixed<std::uint64_t>();
  control.identity.timeline = in.fixed<std::uint32_t>();
  control.identity.segment_bytes = in.fixed<std::uint64_t>();
  control.shut_down = in.fixed<std::uint8_t>() != 0;
  control.redo = in.fixed<Lsn>();
  control.durable = in.fixed<Lsn>();
  control.cycle = in.fixed<std::uint32_t>();
  control.next_file_id = in.fixed<FileId>();
  for (std::uint64_t left = in.varint(); left > 0; --left) {
    control.epochs.push_back({in.fixed<std::uint64_t>(), in.fixed<Lsn>()});
  }
  for (std::uint64_t left = in.varint(); left > 0; --left) {
    control.files.push_back(FileSummary::decode(in));
  }
  for (std::uint64_t left = in.varint(); left > 0; --left) {
    const auto id = in.fixed<ParticipantId>();
    control.participants[id] = in.sized();
  }

  const std::uint64_t segment_bytes = control.identity.segment_bytes;
  if (control.epochs.empty() || !std::has_single_bit(segment_bytes) ||
      segment_bytes < kBlockBytes) {
    throw corrupted(fmt::format("control file \"{}\" contains invalid data", path));
  }
  return control;
}

}  // namespace sw
