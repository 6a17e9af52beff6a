#include "index/gist/hilbert_curve.h"

#include <bit>
#include <cstdint>

namespace sw::gist {
namespace {

// Four bits of each coordinate to a byte: the sign, the exponent and 36 bits of the fraction.
constexpr int kPositionBytes = 12;

std::uint64_t ordered_bits(double coordinate) {
  const auto bits = std::bit_cast<std::uint64_t>(coordinate);
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  return (bits & kSign) != 0 ? ~bits : bits | kSign;
}

// Takes the top bit of each, and returns which quadrant of the curve that is. What is left is
// turned so that the curve within the quadrant runs as the whole one does. The bits are as good as
// random, so it uses masks and no branches.
std::uint64_t take_quadrant(std::uint64_t& x, std::uint64_t& y) {
  const std::uint64_t is_right = x >> 63;
  const std::uint64_t is_upper = y >> 63;
  const std::uint64_t if_lower = is_upper - 1;
  const std::uint64_t if_lower_right = if_lower & (0 - is_right);
  const std::uint64_t turn = ((x ^ y) & if_lower) ^ if_lower_right;
  x = (x ^ turn) << 1;
  y = (y ^ turn) << 1;
  return (3 * is_right) ^ is_upper;
}

}  // namespace

void append_hilbert_position(Point point, std::string& out) {
  std::uint64_t x = ordered_bits(point.x);
  std::uint64_t y = ordered_bits(point.y);
  for (int i = 0; i < kPositionBytes; ++i) {
    std::uint64_t byte = 0;
    for (int step = 0; step < 4; ++step) byte = byte << 2 | take_quadrant(x, y);
    out.push_back(static_cast<char>(byte));
  }
}

}  // namespace sw::gist
