# Gives ndk-build the module quadspark, from a bundle or from the source. At the end of the game's Android.mk, include
# this file; in the game's module, add it to LOCAL_STATIC_LIBRARIES.

LOCAL_PATH := $(call my-dir)

# From the source, only what the cocos2d-x adapter calls is built, unless the game sets this first.
QUADSPARK_FEATURES ?= threads,cocos2dx
QUADSPARK_CARGO ?= $(firstword $(wildcard $(HOME)/.cargo/bin/cargo) cargo)
QUADSPARK_CARGO_DIR ?= $(LOCAL_PATH)/target

quadspark_triple_armeabi-v7a := armv7-linux-androideabi
quadspark_triple_arm64-v8a := aarch64-linux-android
quadspark_triple_x86 := i686-linux-android
quadspark_triple_x86_64 := x86_64-linux-android
quadspark_triple := $(quadspark_triple_$(TARGET_ARCH_ABI))

ifeq ($(quadspark_triple),)
$(error quadspark has no library for $(TARGET_ARCH_ABI). In proj.android/gradle.properties, set PROP_APP_ABI=armeabi-v7a:arm64-v8a)
endif
ifneq ($(filter 9 1% 20,$(TARGET_PLATFORM_LEVEL)),)
$(error quadspark needs Android API 21, and this build is for $(TARGET_PLATFORM_LEVEL). In proj.android/gradle.properties, set PROP_MIN_SDK_VERSION=21)
endif
# The oldest NDKs do not set NDK_MAJOR.
ifeq ($(filter-out 1% 20 21 22,$(NDK_MAJOR)),)
$(error quadspark needs NDK r23. In proj.android/local.properties, set ndk.dir=<the folder of NDK r23 or later>)
endif

ifeq ($(wildcard $(LOCAL_PATH)/Cargo.toml),)
quadspark_archive := $(abspath $(LOCAL_PATH)/lib/$(quadspark_triple)/libquadspark.a)
ifeq ($(wildcard $(quadspark_archive)),)
$(error This quadspark bundle has no library for $(quadspark_triple). Build it again with that target in TARGETS)
endif
else
# ndk-build wants a prebuilt library to exist as it reads this file.
quadspark_archive := $(abspath $(QUADSPARK_CARGO_DIR)/$(quadspark_triple)/release/libquadspark.a)
quadspark_built := $(shell "$(QUADSPARK_CARGO)" rustc --manifest-path "$(LOCAL_PATH)/Cargo.toml" --lib \
    --crate-type staticlib --release --locked --target $(quadspark_triple) --no-default-features \
    --features=$(QUADSPARK_FEATURES) --target-dir "$(QUADSPARK_CARGO_DIR)" && echo built)
ifneq ($(lastword $(quadspark_built)),built)
$(error cargo could not build quadspark. Install Rust, and run: rustup target add $(quadspark_triple))
endif
endif

include $(CLEAR_VARS)
LOCAL_MODULE := quadspark
LOCAL_SRC_FILES := $(quadspark_archive)
LOCAL_EXPORT_C_INCLUDES := $(LOCAL_PATH)/include
# Without these, the game's library exports every Rust function, and so keeps them all.
LOCAL_EXPORT_LDFLAGS := -Wl,--gc-sections -Wl,--exclude-libs,libquadspark.a
LOCAL_EXPORT_LDLIBS := -ldl -llog
include $(PREBUILT_STATIC_LIBRARY)
