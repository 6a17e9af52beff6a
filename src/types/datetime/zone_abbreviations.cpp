#include "types/datetime/zone_abbreviations.h"

#include "types/conversion.h"

namespace sw {
namespace {

struct FixedAbbreviations {
  std::int64_t minutes_east;
  std::string_view names;
};

constexpr FixedAbbreviations kStandardAbbreviations[] = {
    {-600, "hst taht"},
    {-570, "mart"},
    {-540, "akst gamt"},
    {-480, "pst"},
    {-420, "mst"},
    {-360, "cst galt"},
    {-300, "act cot est pet"},
    {-240, "amt ast bot"},
    {-210, "nft nst"},
    {-180, "bra brt gft pmst uyt wgt"},
    {-120, "fnt"},
    {-60, "azot egt"},
    {0, "gmt uct ut utc wet z zulu"},
    {60, "cet met mez wat"},
    {120, "eet ist sast"},
    {180, "eat fet"},
    {210, "irt"},
    {240, "mut ret sct"},
    {270, "aft"},
    {300, "mvt pkt tft tjt uzt"},
    {345, "npt"},
    {360, "almt bdt btt xjt"},
    {390, "mmt"},
    {420, "cxt ict wast"},
    {480, "awst bnt bort cct hkt myt pht"},
    {525, "acwst"},
    {540, "jayt jst kst pwt"},
    {570, "acst cast"},
    {600, "aest chut ddut ligt mpt pgt trut yapt"},
    {630, "lhst"},
    {660, "pont vut"},
    {720, "fjt gilt mht nzst nzt tvt wakt wft"},
    {765, "chast"},
    {780, "tot"},
};

constexpr FixedAbbreviations kDaylightAbbreviations[] = {
    {-480, "akdt"},
    {-420, "pdt"},
    {-360, "mdt"},
    {-300, "cdt"},
    {-240, "edt"},
    {-180, "adt clst pyst"},
    {-150, "ndt"},
    {-120, "brst pmdt uyst wgst"},
    {-60, "fnst"},
    {0, "azost egst"},
    {60, "bst wetdst"},
    {120, "bdst cest cetdst mest mesz metdst"},
    {180, "eest eetdst idt"},
    {240, "msd"},
    {300, "must"},
    {360, "kgst pkst uzst yekst"},
    {420, "almst"},
    {480, "wadt"},
    {540, "awsst ulast wdt"},
    {600, "kdt"},
    {630, "acdt acsst cadt sadt"},
    {660, "aedt aesst"},
    {780, "fjst nzdt"},
    {825, "chadt"},
};

struct DatedAbbreviations {
  std::string_view zone;
  std::string_view names;
};

constexpr DatedAbbreviations kDatedAbbreviations[] = {
    {"America/Argentina/Buenos_Aires", "art arst"},
    {"America/Asuncion", "pyt"},
    {"America/Caracas", "vet"},
    {"America/Guyana", "gyt"},
    {"America/Santiago", "clt"},
    {"Antarctica/Davis", "davt"},
    {"Antarctica/Mawson", "mawt"},
    {"Asia/Anadyr", "anat anast"},
    {"Asia/Ashgabat", "tmt"},
    {"Asia/Baku", "azt azst"},
    {"Asia/Bishkek", "kgt"},
    {"Asia/Colombo", "lkt"},
    {"Asia/Irkutsk", "irkt irkst"},
    {"Asia/Kamchatka", "pett petst"},
    {"Asia/Krasnoyarsk", "krat krast"},
    {"Asia/Magadan", "magt magst"},
    {"Asia/Novosibirsk", "novt novst"},
    {"Asia/Omsk", "omst omsst"},
    {"Asia/Singapore", "sgt"},
    {"Asia/Tbilisi", "get gest"},
    {"Asia/Ulaanbaatar", "ulat"},
    {"Asia/Vladivostok", "vlat vlast"},
    {"Asia/Yakutsk", "yakt yakst"},
    {"Asia/Yekaterinburg", "yekt"},
    {"Asia/Yerevan", "amst"},
    {"Atlantic/Stanley", "fkt fkst"},
    {"Australia/Lord_Howe", "lhdt"},
    {"Europe/Moscow", "msk"},
    {"Europe/Volgograd", "volt"},
    {"Indian/Chagos", "iot"},
    {"Pacific/Easter", "east easst"},
    {"Pacific/Fakaofo", "tkt"},
    {"Pacific/Kiritimati", "lint"},
    {"Pacific/Kosrae", "kost"},
    {"Pacific/Niue", "nut"},
    {"Pacific/Rarotonga", "ckt"},
};

}  // namespace

const std::map<std::string_view, ZoneAbbreviation>& zone_abbreviations() {
  static const auto by_name = [] {
    std::map<std::string_view, ZoneAbbreviation> all;
    const auto add = [&](std::string_view names, ZoneAbbreviation meaning) {
      for (; !names.empty(); skip_spaces(names)) {
        meaning.name = take_while(names, is_letter);
        all.emplace(meaning.name, meaning);
      }
    };
    for (const auto& [minutes, names] : kStandardAbbreviations) {
      add(names, {.offset_s = minutes * 60});
    }
    for (const auto& [minutes, names] : kDaylightAbbreviations) {
      add(names, {.offset_s = minutes * 60, .is_daylight = true});
    }
    for (const auto& [zone, names] : kDatedAbbreviations) add(names, {.zone = zone});
    return all;
  }();
  return by_name;
}

const ZoneAbbreviation* find_zone_abbreviation(std::string_view name) {
  const auto& by_name = zone_abbreviations();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : &found->second;
}

}  // namespace sw
