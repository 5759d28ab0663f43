# Wavesmith::wavesmith is the C library, and Wavesmith::command is the executable `wavesmith`.
get_filename_component(_wavesmith_home "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET Wavesmith::wavesmith)
  add_library(Wavesmith::wavesmith SHARED IMPORTED)
  set_target_properties(Wavesmith::wavesmith PROPERTIES
    IMPORTED_LOCATION "${_wavesmith_home}/lib/libwavesmith.so.1"
    IMPORTED_SONAME libwavesmith.so.1
    INTERFACE_INCLUDE_DIRECTORIES "${_wavesmith_home}/include")
  add_executable(Wavesmith::command IMPORTED)
  set_target_properties(Wavesmith::command PROPERTIES IMPORTED_LOCATION "${_wavesmith_home}/wavesmith")
endif()
unset(_wavesmith_home)
