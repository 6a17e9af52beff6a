#include "executor/triggers/trigger_event.h"

#include "types/array.h"

namespace sw {

void TriggerEventStore::add(const TriggerEvent& event) {
  packed_.clear();
  ByteWriter out(packed_);
  out.varint(event.write);
  out.varint(event.trigger);
  out.varint(event.old_row.size());
  out.varint(event.new_row.size());
  for (const Value value : event.old_row) append_element(value, packed_);
  for (const Value value : event.new_row) append_element(value, packed_);
  records_.add(packed_);
}

TriggerEvent TriggerEventStore::Reader::at(const TriggerEventStore& events, std::size_t position) {
  ByteReader in(records_.at(events.records_, position));
  const auto write = static_cast<std::uint32_t>(in.varint());
  const auto trigger = static_cast<std::uint32_t>(in.varint());
  const std::size_t old_width = in.varint();
  values_.resize(old_width + in.varint());
  for (Value& value : values_) value = read_element(in);
  return {write, trigger, Row(values_).first(old_width), Row(values_).subspan(old_width)};
}

}  // namespace sw
