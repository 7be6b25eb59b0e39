# Lays out a bundle's Apple libraries as xcodebuild -create-xcframework would, on any system.

# Adds the slice for one platform and variant, from those of the two triples that the bundle has, to `entries`.
function(quadspark_add_slice bundle platform variant arm64 x86_64)
  set(archives "")
  set(architectures "")
  foreach(architecture arm64 x86_64)
    set(archive "${bundle}/lib/${${architecture}}/libquadspark.a")
    if(EXISTS "${archive}")
      list(APPEND archives "${archive}")
      list(APPEND architectures ${architecture})
    endif()
  endforeach()
  if(NOT archives)
    return()
  endif()

  string(REPLACE ";" "_" name "${platform}-${architectures}")
  set(variant_entry "")
  if(variant)
    string(APPEND name "-${variant}")
    set(variant_entry "\n      <key>SupportedPlatformVariant</key><string>${variant}</string>")
  endif()
  set(folder "${bundle}/quadspark.xcframework/${name}")
  quadspark_join_archives("${folder}/libquadspark.a" "${archives}")
  file(COPY "${bundle}/include/" DESTINATION "${folder}/Headers")
  string(REPLACE ";" "</string><string>" architectures "${architectures}")
  set(entries "${entries}
    <dict>
      <key>HeadersPath</key><string>Headers</string>
      <key>LibraryIdentifier</key><string>${name}</string>
      <key>LibraryPath</key><string>libquadspark.a</string>
      <key>SupportedArchitectures</key><array><string>${architectures}</string></array>
      <key>SupportedPlatform</key><string>${platform}</string>${variant_entry}
    </dict>" PARENT_SCOPE)
endfunction()

function(quadspark_write_xcframework bundle)
  set(entries "")
  quadspark_add_slice("${bundle}" ios "" aarch64-apple-ios none)
  quadspark_add_slice("${bundle}" ios simulator aarch64-apple-ios-sim x86_64-apple-ios)
  quadspark_add_slice("${bundle}" macos "" aarch64-apple-darwin x86_64-apple-darwin)
  if(entries)
    file(WRITE "${bundle}/quadspark.xcframework/Info.plist" "<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<plist version=\"1.0\">
<dict>
  <key>AvailableLibraries</key>
  <array>${entries}
  </array>
  <key>CFBundlePackageType</key><string>XFWK</string>
  <key>XCFrameworkFormatVersion</key><string>1.0</string>
</dict>
</plist>
")
  endif()
endfunction()
