# A short statement runs about 60 KB of code from every layer. As the compiler leaves it, that lies
# on over a hundred pages, each of which misses the TLB once a client has had the core. So the linker
# is told to put those functions together.
#
# scripts/find-hot-functions writes their list. A name that has gone stale costs only speed.
include(CheckLinkerFlag)

set(SAPWOOD_HOT_SCRIPT ${PROJECT_BINARY_DIR}/hot_functions.ld)
block()
  set(list_file ${CMAKE_CURRENT_LIST_DIR}/hot_functions.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(STRINGS ${list_file} sections)
  list(TRANSFORM sections REPLACE ".+" "*(.text.\\0)")
  list(JOIN sections "\n" sections)
  file(CONFIGURE OUTPUT ${SAPWOOD_HOT_SCRIPT}
       CONTENT "SECTIONS { .text.hot_functions : {\n@sections@\n} } INSERT BEFORE .text;\n" @ONLY)
endblock()
# Not every linker can add to its own script.
check_linker_flag(CXX LINKER:-T,${SAPWOOD_HOT_SCRIPT} SAPWOOD_CAN_ORDER_FUNCTIONS)

function(sapwood_group_hot_functions target)
  if(SAPWOOD_CAN_ORDER_FUNCTIONS)
    target_link_options(${target} PRIVATE $<$<CONFIG:Release>:LINKER:-T,${SAPWOOD_HOT_SCRIPT}>)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${SAPWOOD_HOT_SCRIPT})
  endif()
endfunction()
