/* A stand-in for the one function of bcryptprimitives.dll that Rust's standard library imports.
 * Windows 10 has the DLL, and Wine 8 does not. It is for the tests alone: never ship it. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
