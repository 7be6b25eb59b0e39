# Over 200 kB of Rust's runtime reads debug information, only to name the frames when a panic prints a backtrace.

# Copies an ELF archive, and gives src/no_backtrace.rs the name of that one Display::fmt. Both are then weak, and the
# linker meets ours first. If a later Rust renames it, or objcopy fails, the library is just larger.
function(quadspark_copy_without_backtrace input output objcopy)
  set(print_backtrace "_(ZN|R)[^ ;]*BacktraceLock[^ ;]*DisplayBacktrace[^ ;]*Display(.GT.)?3fmt(17h[0-9a-f]+E)?")
  file(STRINGS "${input}" strings REGEX "${print_backtrace}$")
  string(REGEX MATCH "${print_backtrace}" symbol "${strings}")
  set(failed ON)
  if(symbol)
    # An older LLVM's plugin for binutils would choke on Rust's bitcode.
    execute_process(COMMAND "${objcopy}" "--redefine-sym=quadspark_no_backtrace=${symbol}" "--weaken-symbol=${symbol}"
                            --remove-section=.llvmbc "${input}" "${output}"
                    RESULT_VARIABLE failed ERROR_VARIABLE complaints)
  endif()
  if(failed OR complaints)
    configure_file("${input}" "${output}" COPYONLY)
  endif()
endfunction()
