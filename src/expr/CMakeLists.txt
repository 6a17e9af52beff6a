pkg_check_modules(xcrypt REQUIRED IMPORTED_TARGET libxcrypt>=4.4)
find_package(Boost REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ICU 72 REQUIRED COMPONENTS uc i18n)

# libstemmer tells no version. Yiddish came with 2.2, which has every language of PostgreSQL 15.
find_library(STEMMER_LIBRARY stemmer REQUIRED)
include(CheckCXXSourceRuns)
set(CMAKE_REQUIRED_LIBRARIES ${STEMMER_LIBRARY})
check_cxx_source_runs("#include <libstemmer.h>
  int main() {
    sb_stemmer* stemmer = sb_stemmer_new(\"yiddish\", nullptr);
    const bool is_missing = stemmer == nullptr;
    sb_stemmer_delete(stemmer);
    return is_missing;
  }" STEMMER_IS_RECENT)
if(NOT STEMMER_IS_RECENT)
  message(FATAL_ERROR "Sapwood needs Snowball's libstemmer 2.2 or later")
endif()

sapwood_layer(expr USES types
              LIBRARIES Boost::headers OpenSSL::Crypto PkgConfig::xcrypt ICU::uc ICU::i18n
                        ${STEMMER_LIBRARY})
