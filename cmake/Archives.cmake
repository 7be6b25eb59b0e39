# Where the static library for one Rust target comes from: cargo, or a bundle's lib/<triple>/. Also for cmake -P.

get_filename_component(quadspark_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(quadspark_default_features "threads,extras,formats,images,cocos2dx")
if(EXISTS "${quadspark_root}/Cargo.toml")
  set(quadspark_is_bundle OFF)
else()
  set(quadspark_is_bundle ON)
endif()

function(quadspark_version result)
  if(quadspark_is_bundle)
    file(STRINGS "${quadspark_root}/VERSION" line)
  else()
    file(STRINGS "${quadspark_root}/Cargo.toml" line REGEX "^version = " LIMIT_COUNT 1)
  endif()
  string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" version "${line}")
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

# An IDE seldom has the PATH of a shell, hence the hints.
function(quadspark_find_rust)
  if(quadspark_is_bundle)
    return()
  endif()
  find_program(QUADSPARK_CARGO cargo NO_CMAKE_FIND_ROOT_PATH
               HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
  if(NOT QUADSPARK_CARGO)
    message(FATAL_ERROR "quadspark's source is built with cargo, which was not found. "
                        "Install Rust, set QUADSPARK_CARGO, or use a bundle: see docs/installing.md.")
  endif()
  get_filename_component(rust_folder "${QUADSPARK_CARGO}" DIRECTORY)
  find_program(QUADSPARK_RUSTC rustc HINTS "${rust_folder}" NO_CMAKE_FIND_ROOT_PATH)
endfunction()

function(quadspark_archive_name result triple)
  if(triple MATCHES "msvc$")
    set(${result} quadspark.lib PARENT_SCOPE)
  else()
    set(${result} libquadspark.a PARENT_SCOPE)
  endif()
endfunction()

function(quadspark_bundled_folder result triple)
  if(NOT IS_DIRECTORY "${quadspark_root}/lib/${triple}")
    file(GLOB present RELATIVE "${quadspark_root}/lib" "${quadspark_root}/lib/*")
    string(REPLACE ";" ", " present "${present}")
    message(FATAL_ERROR "This quadspark bundle has no library for ${triple}, only for ${present}. "
                        "Build it again with that target in TARGETS.")
  endif()
  set(${result} "${quadspark_root}/lib/${triple}" PARENT_SCOPE)
endfunction()

# What the archive needs to link. Stops if there can be no archive for the target.
function(quadspark_system_libraries result triple scratch_folder)
  if(quadspark_is_bundle)
    quadspark_bundled_folder(folder "${triple}")
    file(STRINGS "${folder}/system-libraries.txt" libraries)
    set(${result} "${libraries}" PARENT_SCOPE)
    return()
  endif()
  # rustc tells only as it builds an archive.
  set(probe "${scratch_folder}/probe")
  file(WRITE "${probe}.rs" "")
  execute_process(COMMAND "${QUADSPARK_RUSTC}" --crate-type staticlib --target "${triple}" --color never
                          --print native-static-libs -o "${probe}.a" "${probe}.rs"
                  WORKING_DIRECTORY "${quadspark_root}" RESULT_VARIABLE failed ERROR_VARIABLE notes)
  file(REMOVE "${probe}.rs" "${probe}.a")
  if(failed)
    message(FATAL_ERROR "rustc cannot build for ${triple}. Run:\n  rustup target add ${triple}\n${notes}")
  endif()
  string(REGEX MATCH "native-static-libs: ([^\r\n]*)" line "${notes}")
  string(REGEX MATCHALL "-framework [^ ]+|[^ ]+" libraries "${CMAKE_MATCH_1}")
  # The game chooses its own C runtime: msvcrt.lib would conflict with a debug build's /MDd.
  list(FILTER libraries EXCLUDE REGEX "^/defaultlib:|^msvcrt|^-lmsvcrt$|^-lc$|^-lSystem$")
  set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

# Gives the archive's path. Always a release build, since a game's debug build needs its frame rate too.
function(quadspark_archive result triple features)
  quadspark_archive_name(name "${triple}")
  if(quadspark_is_bundle)
    quadspark_bundled_folder(folder "${triple}")
    set(${result} "${folder}/${name}" PARENT_SCOPE)
    return()
  endif()
  # Cargo gives builds with other features the same path, so it is ours until this script ends.
  set(folder "${QUADSPARK_CARGO_DIR}/${triple}")
  file(LOCK "${folder}.lock" GUARD PROCESS)
  set(ENV{RUSTC} "${QUADSPARK_RUSTC}")
  execute_process(COMMAND "${QUADSPARK_CARGO}" rustc --lib --crate-type staticlib --release --locked
                          --target "${triple}" --no-default-features "--features=${features}"
                          --target-dir "${QUADSPARK_CARGO_DIR}"
                  WORKING_DIRECTORY "${quadspark_root}" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "cargo could not build quadspark for ${triple}.")
  endif()
  set(${result} "${folder}/release/${name}" PARENT_SCOPE)
endfunction()

function(quadspark_find_lipo)
  find_program(QUADSPARK_LIPO NAMES lipo llvm-lipo)
  if(NOT QUADSPARK_LIPO)
    message(FATAL_ERROR "Joining quadspark's Apple architectures takes lipo or llvm-lipo. Put one on the PATH.")
  endif()
endfunction()

# Writes one archive for all the architectures in `archives`. An output that would not change keeps its date.
function(quadspark_join_archives output archives)
  get_filename_component(folder "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  set(joined "${archives}")
  if(archives MATCHES ";")
    quadspark_find_lipo()
    set(joined "${output}.joined")
    execute_process(COMMAND "${QUADSPARK_LIPO}" -create ${archives} -output "${joined}" RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "${QUADSPARK_LIPO} could not join ${archives}")
    endif()
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${joined}" "${output}" RESULT_VARIABLE failed)
  file(REMOVE "${output}.joined")
  if(failed)
    message(FATAL_ERROR "Could not write ${output}")
  endif()
endfunction()
