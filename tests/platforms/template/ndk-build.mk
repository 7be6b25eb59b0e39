# Stands in for ndk-build: reads QUADSPARK's Android.mk, and prints the module as a compiler's options.
my-dir = $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
CLEAR_VARS := /dev/null
PREBUILT_STATIC_LIBRARY := /dev/null

include $(QUADSPARK)/Android.mk

options:
	@test -f $(LOCAL_SRC_FILES) -a $(LOCAL_MODULE) = quadspark
	@echo -I$(LOCAL_EXPORT_C_INCLUDES) $(LOCAL_SRC_FILES) $(LOCAL_EXPORT_LDFLAGS) $(LOCAL_EXPORT_LDLIBS)
