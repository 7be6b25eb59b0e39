# Run with cmake -P. Turns cargo's ELF archive INPUT into OUTPUT, one object whose only global names start with qs_.
# It then links beside any other Rust library, whatever compiler or LTO setting built that.

file(SHA1 "${INPUT}" input_hash)
file(SHA1 "${CMAKE_CURRENT_LIST_FILE}" script_hash)
set(stamp "${OUTPUT}.stamp")
if(EXISTS "${OUTPUT}" AND EXISTS "${stamp}")
  file(READ "${stamp}" previous)
  if(previous STREQUAL "${input_hash} ${script_hash}")
    return()
  endif()
endif()

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${ARGV0} could not prelink quadspark. Set QUADSPARK_PRELINK=OFF to use cargo's archive.")
  endif()
endfunction()

file(STRINGS "${INPUT}" strings REGEX "qs_[a-z0-9_]+$")
string(REGEX MATCHALL "qs_[a-z0-9_]+" exports "${strings}")
list(REMOVE_DUPLICATES exports)
string(REGEX REPLACE "qs_" "--undefined=qs_" roots "${exports}")

include("${CMAKE_CURRENT_LIST_DIR}/NoBacktrace.cmake")
get_filename_component(folder "${OUTPUT}" DIRECTORY)
set(lean "${folder}/lean.a")
quadspark_copy_without_backtrace("${INPUT}" "${lean}" "${OBJCOPY}")

# Sections of one name would be joined, and a game would then keep every crate's constants for the sake of one.
execute_process(COMMAND "${LINKER}" --version OUTPUT_VARIABLE linker_name)
set(apart "")
if(linker_name MATCHES "^GNU ld")
  set(apart --unique)
endif()

set(object "${folder}/quadspark.o")
run("${LINKER}" -r ${apart} --gc-sections --strip-debug ${roots} -o "${object}" "${lean}")
# A linker would merge our section groups with another Rust library's, whatever their names' visibility.
run("${OBJCOPY}" --wildcard "--keep-global-symbol=qs_*" --remove-section=.group "--remove-section=.llvm*" "${object}")
# Drops imports that only the discarded code used, and keeps function names for profilers.
run("${OBJCOPY}" --wildcard --strip-unneeded "--keep-symbol=qs_*" "--keep-symbol=_ZN*" "--keep-symbol=_R*" "${object}")
file(REMOVE "${OUTPUT}")
run("${AR}" rcs "${OUTPUT}" "${object}")
file(REMOVE "${object}" "${lean}")
file(WRITE "${stamp}" "${input_hash} ${script_hash}")
