# Every source file belongs to one library, and may include only the headers of that library and of
# those that it links. check_includes.cmake holds the build to that.

# tourney_library(NAME FILES pattern... [EXCEPT regex] LINKS library...) makes a library of the files that
# match, at any depth. It leaves out a program's main file, and the files that an earlier library has taken.
function(tourney_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "FILES;LINKS")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${given_FILES})
  list(FILTER files INCLUDE REGEX "\\.[ch]pp$")
  list(FILTER files EXCLUDE REGEX "main\\.cpp$")
  if(given_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${given_EXCEPT})
  endif()
  get_property(taken GLOBAL PROPERTY tourney_files)
  list(REMOVE_ITEM files ${taken})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PUBLIC ${given_LINKS})
  set_property(GLOBAL APPEND PROPERTY tourney_files ${files})
  set_property(GLOBAL APPEND PROPERTY tourney_libraries ${name})
  # A library can link only those that exist by now, so no two can come to need each other.
  set(reach ${name})
  foreach(library IN LISTS given_LINKS)
    if(library MATCHES "^tourney_")
      get_target_property(further ${library} TOURNEY_REACH)
      list(APPEND reach ${further})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES reach)
  set_property(TARGET ${name} PROPERTY TOURNEY_REACH ${reach})
endfunction()

# Makes `program` depend on the check of all the libraries so far.
function(tourney_check_includes program)
  get_property(libraries GLOBAL PROPERTY tourney_libraries)
  get_property(all_files GLOBAL PROPERTY tourney_files)
  set(listing "set(root [[${PROJECT_SOURCE_DIR}]])\nset(libraries ${libraries})\n")
  foreach(library IN LISTS libraries)
    get_target_property(files ${library} SOURCES)
    get_target_property(reach ${library} TOURNEY_REACH)
    list(FILTER files INCLUDE REGEX "\\.[ch]pp$")
    string(APPEND listing "set(${library}_files [[${files}]])\nset(${library}_reach ${reach})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/libraries.cmake CONTENT "${listing}" @ONLY)
  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  add_custom_command(
    OUTPUT includes-checked
    COMMAND ${CMAKE_COMMAND} -DLISTING=${PROJECT_BINARY_DIR}/libraries.cmake -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch includes-checked
    DEPENDS ${all_files} ${check} ${PROJECT_BINARY_DIR}/libraries.cmake
    COMMENT "Checking the includes" VERBATIM)
  add_custom_target(check-includes DEPENDS includes-checked)
  add_dependencies(${program} check-includes)
endfunction()
