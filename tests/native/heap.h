// Counts and rations the library's memory and threads. Link with -Wl,@heap.options.
#pragma once

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>

static size_t heap_bytes, heap_calls, heap_budget = SIZE_MAX, thread_budget = SIZE_MAX;

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t), __real_free(void *);
int __real_posix_memalign(void **, size_t, size_t);
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static size_t heap_in_use(void) { return __atomic_load_n(&heap_bytes, __ATOMIC_SEQ_CST); }

static int affordable(size_t bytes) {
    __atomic_add_fetch(&heap_calls, 1, __ATOMIC_SEQ_CST);
    return bytes <= heap_budget && heap_in_use() <= heap_budget - bytes;
}

static void *counted(void *block) {
    __atomic_add_fetch(&heap_bytes, malloc_usable_size(block), __ATOMIC_SEQ_CST);
    return block;
}

void *__wrap_malloc(size_t bytes) { return affordable(bytes) ? counted(__real_malloc(bytes)) : NULL; }

void *__wrap_calloc(size_t count, size_t bytes) {
    return affordable(count * bytes) ? counted(__real_calloc(count, bytes)) : NULL;
}

void *__wrap_realloc(void *block, size_t bytes) {
    if (!affordable(bytes)) return NULL;
    __atomic_sub_fetch(&heap_bytes, malloc_usable_size(block), __ATOMIC_SEQ_CST);
    return counted(__real_realloc(block, bytes));
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t bytes) {
    if (!affordable(bytes) || __real_posix_memalign(block, alignment, bytes)) return ENOMEM;
    counted(*block);
    return 0;
}

void __wrap_free(void *block) {
    __atomic_sub_fetch(&heap_bytes, malloc_usable_size(block), __ATOMIC_SEQ_CST);
    __real_free(block);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    if (thread_budget == 0) return EAGAIN;
    thread_budget--;
    return __real_pthread_create(thread, attributes, run, argument);
}
