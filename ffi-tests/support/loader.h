// Loading the library at run time, for the tests named dl_*.c.
#ifndef FFI_TESTS_LOADER_H
#define FFI_TESTS_LOADER_H

#include "check.h"

#ifdef _WIN32
#include <windows.h>

typedef HMODULE library;
typedef FARPROC symbol;
static inline library library_open(void) {
    return LoadLibraryA(MZT_LIBRARY_FILE);
}
static inline int library_close(library opened) {
    return FreeLibrary(opened) != 0;
}
static inline symbol library_find(library opened, const char *name) {
    return GetProcAddress(opened, name);
}
static inline int library_is_loaded(void) {
    return GetModuleHandleA("maszyna_track.dll") != NULL;
}
#else
#include <dlfcn.h>

typedef void *library;
typedef void *symbol;
static inline library library_open(void) {
    return dlopen(MZT_LIBRARY_FILE, RTLD_NOW | RTLD_LOCAL);
}
static inline int library_close(library opened) {
    return dlclose(opened) == 0;
}
static inline symbol library_find(library opened, const char *name) {
    return dlsym(opened, name);
}
static inline int library_is_loaded(void) {
    library opened = dlopen(MZT_LIBRARY_FILE, RTLD_NOW | RTLD_NOLOAD);
    return opened != NULL && library_close(opened);
}
#endif

// A function of the library, with the type that the header gives it.
#define FIND(opened, name) ((__typeof__(name) *)find_function(opened, #name))

typedef void (*any_function)(void);

// By copying, since C has no cast from a data pointer to a function pointer.
static inline any_function find_function(library opened, const char *name) {
    any_function function;
    symbol found = library_find(opened, name);
    check_at(found != NULL, name, __FILE__, __LINE__);
    memcpy((void *)&function, (const void *)&found, sizeof found);
    return function;
}

#endif
